package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.SessionSupport;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The faults that a hunt may try: the {@code hunt:} block.
 *
 * @param sizes of each kind that is on
 * @param length of a change of network
 * @param every the period of a fault that repeats; zero where none does
 */
public record Bounds(Map<FaultKind, Range> sizes, Range length, Range every, long reorderBy, int faults) {
    private static final Amount TIME = Amount.time(0, Nanos.DAY).off(0);
    private static final Setting<Range> FOR = Setting.optional(
            "for",
            new BoundType(Amount.time(0, 30 * Nanos.DAY)),
            "How long loss, latency, jitter, reorder and duplicate last. By default, up to the whole run.");
    private static final Setting<Range> EVERY = Setting.of(
            "every",
            new BoundType(TIME),
            new Range(5 * Nanos.SECOND, 30 * Nanos.SECOND),
            "The period of a fault that comes back. With off, each happens once.");
    private static final Setting<Double> REORDER_BY = Setting.of(
            "reorder_by",
            Amount.time(1000, Nanos.MINUTE),
            100.0 * Nanos.MILLI,
            "How long reorder holds a packet back.");
    private static final Setting<Double> FAULTS =
            Setting.of("faults", Amount.count(1, 100), 4.0, "The most faults in one trial.");

    private static final Block BLOCK = Arrays.stream(FaultKind.values())
            .map(kind -> Block.of(setting(kind)))
            .reduce(Block.of(), Block::and)
            .and(List.of(FOR, EVERY, REORDER_BY, FAULTS))
            .suchAs("hunt: { stall: 0..1s }")
            .checkedBy(Bounds::check);

    public static final Setting<Values> SETTING = Setting.optional(
            "hunt",
            BLOCK,
            "The faults that 'bench hunt' may try: only the kinds that are given a range or, if none is, what a phone can meet.");

    private static Setting<Range> setting(FaultKind kind) {
        BoundType type = new BoundType(
                switch (kind.form) {
                    case SPELL -> TIME;
                    case DELAY -> Amount.time(0, 30 * Nanos.SECOND).bare("ms").off(0);
                    case SHARE -> Amount.share();
                });
        return Setting.optional(
                kind.key(), type, kind.help + " A phone: " + type.write(new Range(0, kind.phone)) + ".");
    }

    private static void check(Values given, Reading reading) {
        if (sizes(given).isEmpty()) {
            reading.problem(given.origin(), "hunt: every kind of fault is off, so there is nothing to try");
        }
        if (given.find(FOR).filter(BoundType.OFF::equals).isPresent()) {
            reading.problem(given.origin(FOR), "hunt: 'for' must allow some time");
        }
    }

    private static Map<FaultKind, Range> sizes(Values given) {
        boolean chosen = Arrays.stream(FaultKind.values())
                .anyMatch(
                        kind -> given.find(setting(kind)).orElse(BoundType.OFF).high() > 0);
        Map<FaultKind, Range> sizes = new EnumMap<>(FaultKind.class);
        for (FaultKind kind : FaultKind.values()) {
            Range range = given.find(setting(kind)).orElse(new Range(0, chosen ? 0 : kind.phone));
            if (range.high() > 0) {
                sizes.put(kind, range);
            }
        }
        return sizes;
    }

    /** Throws {@link BadValue} if they leave nothing to try on this scenario. */
    public static Bounds of(Experiment experiment) {
        Scenario scenario = experiment.scenario();
        Values given = PlainSettings.read(
                BLOCK,
                PlainSettings.keys(experiment.settings().get(SETTING.name())),
                scenario.rules().tickRate());
        Map<FaultKind, Range> sizes = sizes(given);
        if (scenario.model().serverless() && sizes.containsKey(FaultKind.SERVER_FREEZE)) {
            throw new BadValue(
                    "hunt: '" + scenario.model().name() + "' has no server to freeze; leave out 'server_freeze'");
        }
        return new Bounds(
                sizes,
                given.find(FOR).orElse(new Range(0, scenario.durationNanos())),
                given.get(EVERY),
                given.nanos(REORDER_BY),
                given.count(FAULTS));
    }

    /** As {@link #of}, with no disconnect for netcode that has nothing to say to one. */
    static Bounds handledBy(Experiment experiment) {
        Bounds all = of(experiment);
        if (!all.sizes.containsKey(FaultKind.DISCONNECT)) {
            return all;
        }
        SessionSupport support = SessionSupport.of(experiment.scenario());
        boolean asked =
                PlainSettings.keys(experiment.settings().get(SETTING.name())).containsKey(FaultKind.DISCONNECT.key());
        if (support == SessionSupport.HANDLED || (asked && support == SessionSupport.IGNORED)) {
            return all;
        }
        Map<FaultKind, Range> sizes = new EnumMap<>(all.sizes);
        sizes.remove(FaultKind.DISCONNECT);
        if (asked || sizes.isEmpty()) {
            throw new BadValue(
                    "hunt: '" + experiment.scenario().model().name()
                            + "' does not handle a disconnect; give each of its ends the method for a session, or try other faults");
        }
        return new Bounds(sizes, all.length, all.every, all.reorderBy, all.faults);
    }

    Range size(FaultKind kind) {
        return Objects.requireNonNull(sizes.get(kind));
    }
}
