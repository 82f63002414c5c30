package dev.lagbench.netcode.parts;

import dev.lagbench.settings.Amount;

/** A rate limit that allows a burst. It starts full. */
public final class TokenBucket {
    /** A press that comes exactly on time must not fail by a rounding error. */
    private static final double SLACK = 1e-6;

    private final double perSecond;
    private final double burst;
    private double tokens;
    private double lastSeconds = Double.NEGATIVE_INFINITY;

    /** An infinite rate is no limit. */
    public TokenBucket(double perSecond, double burst) {
        this.perSecond = perSecond;
        this.burst = burst;
    }

    public boolean take(double nowSeconds) {
        if (perSecond == Amount.UNLIMITED) {
            return true;
        }
        if (nowSeconds > lastSeconds) {
            tokens = Math.min(burst, tokens + (nowSeconds - lastSeconds) * perSecond);
            lastSeconds = nowSeconds;
        }
        if (tokens < 1 - SLACK) {
            return false;
        }
        tokens--;
        return true;
    }
}
