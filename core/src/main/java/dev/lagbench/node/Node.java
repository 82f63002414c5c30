package dev.lagbench.node;

import dev.lagbench.chance.Chance;

/** One end of a connection. Its clock is its own: it shares no zero with any other, and may run fast or slow. */
public interface Node {
    /** In nanoseconds. While a message is being handled, this is when it arrived. */
    long now();

    void after(long delayNanos, Runnable action);

    /** A stream of chance for one purpose, keyed by seed, run and this end. */
    Chance chance(String purpose);

    /**
     * Has each message handled the moment that it arrives, which an end needs if it sends or sets timers in answer.
     * Otherwise messages are handled, in order, just before the end next does anything, which is much cheaper.
     */
    void wakeOnArrival();
}
