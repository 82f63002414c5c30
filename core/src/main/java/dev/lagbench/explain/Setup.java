package dev.lagbench.explain;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;

/** What the records of all players in one run share. */
record Setup(Rules rules, Tolerance tolerance, Knobs knobs, boolean serverless, boolean sharedTicks) {
    /** What a number names: a tick where both ends run the same ones, and otherwise an input. */
    String step(long number) {
        return (sharedTicks ? "tick " : "input ") + number;
    }

    long tickNanos() {
        return (long) Math.ceil(Nanos.SECOND / rules.tickRate());
    }

    /** A length of time in ticks, rounded up. */
    long ticksIn(long nanos) {
        return (long) Math.ceil((double) nanos * rules.tickRate() / Nanos.SECOND);
    }

    /** A number of ticks as a duration that a scenario can hold, rounded up to the millisecond. */
    String durationOf(double ticks) {
        return Words.duration((long) Math.ceil(ticks * 1000 / rules.tickRate()) * Nanos.MILLI);
    }
}
