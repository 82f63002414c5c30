package dev.lagbench.link.config;

/** A direction is down for this share of the time, in bursts of this mean length. */
public record BurstPattern(double share, long meanNanos) {
    static final BurstPattern NONE = new BurstPattern(0, 0);
}
