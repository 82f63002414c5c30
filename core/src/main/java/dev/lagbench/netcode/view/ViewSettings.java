package dev.lagbench.netcode.view;

import dev.lagbench.game.Command;
import dev.lagbench.game.Rules;
import dev.lagbench.measure.Metric;
import dev.lagbench.netcode.parts.CommonSettings;
import dev.lagbench.node.ReportKind;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * The settings of interpolation and lag compensation. Times are in ticks.
 *
 * @param interpolation or else {@link #OFF} or {@link #ADAPTIVE}
 */
public record ViewSettings(
        double interpolation, double extrapolation, double rewind, int visible, double tickRate, double snapshotRate) {
    static final double OFF = -1;
    static final double ADAPTIVE = -2;

    private static final Setting<Double> INTERPOLATION = Setting.of(
            "interpolation",
            Amount.time(0, 2 * Nanos.SECOND).off(OFF).word("adaptive", ADAPTIVE),
            OFF,
            "How far behind the arriving snapshots other players are drawn. Off draws the newest snapshot.");
    private static final Setting<Double> EXTRAPOLATION = Setting.of(
            "extrapolation",
            Amount.time(0, 2 * Nanos.SECOND).off(0),
            0.0,
            "How far past the newest snapshot they are carried on, before they hold still.");
    private static final Setting<Double> REWIND = Setting.of(
            "rewind",
            Amount.time(0, 5 * Nanos.SECOND).off(0),
            0.0,
            "The furthest that the server moves targets back, to judge a shot or a range as the player saw it.");

    public static final Block KEYS = Block.of(INTERPOLATION, EXTRAPOLATION, REWIND);

    public static ViewSettings of(Values settings, Rules rules) {
        double ticksPerNano = rules.tickRate() / Nanos.SECOND;
        double delay = delay(settings);
        return new ViewSettings(
                delay < 0 ? delay : delay * ticksPerNano,
                settings.get(EXTRAPOLATION) * ticksPerNano,
                settings.get(REWIND) * ticksPerNano,
                settings.count(CommonSettings.VISIBLE),
                rules.tickRate(),
                Math.min(rules.tickRate(), settings.get(CommonSettings.SNAPSHOT_RATE)));
    }

    /** A scenario pays for measuring only what it uses. */
    public static List<Metric> switchedOff(Values settings, List<Command> pressed) {
        boolean shoots =
                pressed.stream().anyMatch(command -> command.rule().ray().isPresent());
        List<Metric> off = new ArrayList<>(shoots ? List.of() : ReportKind.SHOT.clientMetrics());
        if (delay(settings) == OFF) {
            off.addAll(
                    shoots || settings.get(REWIND) > 0 ? ReportKind.starvation() : ReportKind.VIEWED.clientMetrics());
        }
        return off;
    }

    /** To extrapolate with no interpolation is to draw with no delay. */
    private static double delay(Values settings) {
        return settings.get(INTERPOLATION) == OFF && settings.get(EXTRAPOLATION) > 0 ? 0 : settings.get(INTERPOLATION);
    }

    double ticks(long nanos) {
        return (double) nanos * tickRate / Nanos.SECOND;
    }
}
