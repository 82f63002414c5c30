package dev.lagbench.scenario;

import dev.lagbench.schedule.Schedule;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;

/** The keys that say when a script line or a timeline entry happens. */
public final class Timing {
    private static final long LONGEST = 30 * Nanos.DAY;

    public static final Setting<Double> AT =
            Setting.optional("at", Amount.time(0, LONGEST), "When it first happens, exactly.");
    public static final Setting<Range> EVERY = Setting.optional(
            "every",
            Range.type(Amount.time(Nanos.MILLI, LONGEST)),
            "The gap between starts. Without 'at', the first falls at a random point of the first gap.");
    public static final Setting<Range> FOR =
            Setting.optional("for", Range.type(Amount.time(1, LONGEST)), "How long it lasts.");

    private Timing() {}

    /** Where there is no {@code for}, it lasts for the rest of the run. */
    public static Schedule of(Values line) {
        long at = line.has(AT) ? line.nanos(AT) : line.has(EVERY) ? Schedule.RANDOM : 0;
        return new Schedule(at, line.find(EVERY).orElse(null), line.find(FOR).orElse(Range.exactly(2 * LONGEST)));
    }
}
