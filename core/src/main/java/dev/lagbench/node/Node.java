package dev.lagbench.node;

import dev.lagbench.chance.Chance;

/** One end of a connection. Its clock is its own: it shares no zero with any other, and may run fast or slow. */
public interface Node {
    /** In nanoseconds. While a message is being handled, this is when it arrived. */
    long now();

    /** When the tick that is running was due. It is earlier than {@link #now} where ticks run in batches. */
    long tickDueAt();

    /** Brings the next tick forward, as if ticks ran faster by this share; a negative one holds it back. */
    void hurry(double share);

    void after(long delayNanos, Runnable action);

    /** A stream of chance for one purpose, keyed by seed, run and this end. */
    Chance chance(String purpose);

    /**
     * Has each message handled the moment that it arrives, which an end needs if it sends or sets timers in answer.
     * Otherwise messages are handled, in order, just before the end next does anything, which is much cheaper.
     */
    void wakeOnArrival();
}
