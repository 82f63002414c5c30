package dev.lagbench.netcode.tick;

import dev.lagbench.game.Rules;
import dev.lagbench.netcode.parts.CommonSettings;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;

/**
 * The settings of {@code tick}.
 *
 * @param fixedLead in ticks, or negative where the lead adapts
 * @param limits by the command's index
 */
record TickSettings(
        ReconciliationSettings common,
        double fixedLead,
        double margin,
        double jitterFactor,
        int lateTicks,
        int repeatTicks,
        List<Limits> limits) {
    /** What one command is allowed. */
    record Limits(int lateTicks, double rateLimit, double burst) {}

    static final int MOST_LATE_TICKS = 60;

    private static final Setting<Double> FIXED = Setting.of(
            "fixed",
            Amount.time(0, 30 * Nanos.SECOND).word("adaptive", -1),
            -1.0,
            "The whole lead, whatever the link does.");
    private static final Setting<Double> MARGIN = Setting.of(
            "margin",
            Amount.of(Dimension.TICKS, 0, 1000),
            3.0,
            "How early an input should reach the server on a steady link.");
    private static final Setting<Double> JITTER_FACTOR = Setting.of(
            "jitter_factor",
            Amount.number(0, 20),
            2.0,
            "How many standard deviations of the arrival time, over 2s, to allow on top.");
    private static final Setting<Values> LEAD = Setting.of(
            "lead",
            Block.of(FIXED, MARGIN, JITTER_FACTOR).orJust(FIXED).either(FIXED, MARGIN, JITTER_FACTOR),
            "How far ahead of the server the client runs. The default is our choice.");
    private static final Setting<Double> REPEAT_TICKS = Setting.of(
            "repeat_ticks",
            Amount.of(Dimension.TICKS, 0, 1000).wholeOnly(),
            15.0,
            "How long the server repeats the newest input before it lets inputs rest.");
    private static final Setting<Double> LATE_TICKS = Setting.of(
            "late_ticks",
            Amount.of(Dimension.TICKS, 0, MOST_LATE_TICKS).wholeOnly(),
            17.0,
            "A command or an edge press this late still runs, on the server's next tick.");
    private static final Setting<Double> RATE_LIMIT = Setting.of(
            "rate_limit",
            Amount.of(Dimension.RATE, 0.001, 60),
            20.0,
            "How fast one command may be pressed before it is refused too_fast.");
    private static final Setting<Double> BURST =
            Setting.of("burst", Amount.count(1, 16), 2.0, "How many presses may come at once.");
    private static final Block PER_COMMAND = Block.of(LATE_TICKS, RATE_LIMIT, BURST);

    static Block block(Rules rules) {
        return ReconciliationSettings.block(rules)
                .and(List.of(LEAD, REPEAT_TICKS))
                .and(PER_COMMAND)
                .and(List.of(CommonSettings.commands(rules, PER_COMMAND)));
    }

    static TickSettings of(Values values, Rules rules) {
        Values lead = values.get(LEAD);
        List<Limits> limits = CommonSettings.byCommand(rules, PER_COMMAND, values).stream()
                .map(each -> new Limits(each.count(LATE_TICKS), each.get(RATE_LIMIT), each.get(BURST)))
                .toList();
        return new TickSettings(
                ReconciliationSettings.of(values, rules),
                lead.get(FIXED) * rules.tickRate() / Nanos.SECOND,
                lead.get(MARGIN),
                lead.get(JITTER_FACTOR),
                values.count(LATE_TICKS),
                values.count(REPEAT_TICKS),
                limits);
    }

    double ticksPerNano() {
        return common.tickRate() / Nanos.SECOND;
    }
}
