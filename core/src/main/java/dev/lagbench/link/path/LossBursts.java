package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.BurstPattern;
import dev.lagbench.settings.Nanos;

/**
 * The times at which one direction is down. Bursts and the gaps between them have exponential lengths, drawn in turn
 * from time zero, so they do not depend on what is sent.
 */
final class LossBursts {
    private final Chance chance;
    private final double meanBurst;
    private final double meanGap;
    private FaultWindow burst;

    LossBursts(BurstPattern pattern, Chance chance) {
        this.chance = chance;
        meanBurst = (double) pattern.meanNanos();
        meanGap = meanBurst * (1 - pattern.share()) / pattern.share();
        // Zero is a moment like any other, or short runs would lose too little.
        burst = from(chance.nextDouble() < pattern.share() ? 0 : draw(meanGap));
    }

    /** The burst that holds this time, or else the next. Times must not fall from call to call. */
    FaultWindow at(long now) {
        while (burst.end() <= now) {
            burst = from(burst.end() + draw(meanGap));
        }
        return burst;
    }

    private FaultWindow from(long start) {
        return new FaultWindow(FaultWindow.Kind.BURST, start, start + draw(meanBurst));
    }

    private long draw(double mean) {
        return Math.min(365 * Nanos.DAY, (long) (-mean * StrictMath.log1p(-chance.nextDouble())));
    }
}
