package dev.lagbench.netcode.parts;

/** Picks ticks evenly to give a slower rate. */
public final class Cadence {
    private final double rate;
    private final double tickRate;
    private double rateLimit;

    public Cadence(double rate, double tickRate) {
        this.rate = Math.min(rate, tickRate);
        this.tickRate = tickRate;
    }

    /** To call once per tick. */
    public boolean due() {
        rateLimit += rate;
        if (rateLimit < tickRate) {
            return false;
        }
        rateLimit -= tickRate;
        return true;
    }
}
