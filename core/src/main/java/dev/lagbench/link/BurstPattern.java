package dev.lagbench.link;

/** A direction is down for this share of the time, in bursts of this mean length. */
record BurstPattern(double share, long meanNanos) {
    static final BurstPattern NONE = new BurstPattern(0, 0);
}
