package dev.lagbench.netcode.parts;

/** Picks ticks evenly to give a slower rate. */
public final class Cadence {
    private final double rate;
    private final double tickRate;
    private double credit;

    public Cadence(double rate, double tickRate) {
        this.rate = Math.min(rate, tickRate);
        this.tickRate = tickRate;
    }

    /** To call once per tick. */
    public boolean due() {
        credit += rate;
        if (credit < tickRate) {
            return false;
        }
        credit -= tickRate;
        return true;
    }
}
