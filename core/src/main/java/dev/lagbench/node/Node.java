package dev.lagbench.node;

import dev.lagbench.chance.Chance;

/** One end of a connection. Its clock is its own: it shares no zero with any other, and may run fast or slow. */
public interface Node {
    /** In nanoseconds. It never falls. */
    long now();

    /** When the tick that is running was due. It is earlier than {@link #now} where ticks run in batches. */
    long tickDueAt();

    /** Brings the next tick forward, as if ticks ran faster by this share; a negative one holds it back. */
    void hurry(double share);

    void after(long delayNanos, Runnable action);

    /** A stream of chance for one purpose, keyed by seed, run and this end. */
    Chance chance(String purpose);

    /** Does nothing, since every end handles each message as it arrives. */
    default void wakeOnArrival() {}
}
