package dev.lagbench.explain.record;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;

/** What the records of all players in one run share. */
public record RecordingContext(
        Rules rules,
        int players,
        Tolerance tolerance,
        ModelSettings modelSettings,
        boolean serverless,
        boolean sharedTicks) {
    /** What a number names: a tick where both ends run the same ones, and otherwise an input. */
    public String step(long number) {
        return (sharedTicks ? "tick " : "input ") + number;
    }

    public long tickNanos() {
        return (long) Math.ceil(Nanos.SECOND / rules.tickRate());
    }

    /** A length of time in ticks, rounded up. */
    public long ticksIn(long nanos) {
        return (long) Math.ceil((double) nanos * rules.tickRate() / Nanos.SECOND);
    }

    /** A number of ticks as a duration that a scenario can hold, rounded up to the millisecond. */
    public String durationOf(double ticks) {
        return Wording.duration((long) Math.ceil(ticks * 1000 / rules.tickRate()) * Nanos.MILLI);
    }
}
