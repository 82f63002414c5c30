package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Jitter;
import dev.lagbench.settings.Nanos;

/** Draws how long each trip takes in one direction. */
final class DelaySampler {
    /** Gaps are rounded down to about a microsecond, so that a steady ticker's correlation is worked out once. */
    private static final long GAP_MASK = -1024;

    private final Chance chance;
    private Jitter.Shape shape = Jitter.Shape.UNIFORM;
    private long delayNanos;
    private long memoryNanos;
    private boolean steady;
    private double location;
    private double scale;

    // Two standard normal processes, each correlated with its past by exp(-gap / memory). Only Pareto needs both.
    private double first;
    private double second;
    private double upcoming = Double.NaN;
    private long drawnAt = -Nanos.NEVER;
    private long gap;
    private double kept;
    private double fresh;

    DelaySampler(Chance chance) {
        this.chance = chance;
    }

    void set(long delay, Jitter jitter) {
        if (shape != jitter.shape()) {
            drawnAt = -Nanos.NEVER;
        }
        shape = jitter.shape();
        delayNanos = delay;
        memoryNanos = jitter.memoryNanos();
        steady = jitter.sizeNanos() == 0 || (jitter.needsDelay() && delay == 0);
        gap = -1;
        if (!steady) {
            fit((double) delay, (double) jitter.sizeNanos());
        }
    }

    /** Finds the parameters that give trips this mean and standard deviation, or for uniform ones this half-width. */
    private void fit(double mean, double size) {
        double relativeVariance = (size / mean) * (size / mean);
        if (shape == Jitter.Shape.LOGNORMAL) {
            scale = Math.sqrt(StrictMath.log1p(relativeVariance));
            location = mean / Math.sqrt(1 + relativeVariance);
        } else if (shape == Jitter.Shape.PARETO) {
            double alpha = 1 + Math.sqrt(1 + 1 / relativeVariance);
            scale = 1 / alpha;
            location = mean * (alpha - 1) / alpha;
        } else {
            scale = size;
            location = mean;
        }
    }

    /** The shortest trip, where no normal draw lies further than so many deviations below its mean. */
    static long least(long delay, Jitter jitter, double deviations) {
        DelaySampler trips = new DelaySampler(Chance.of(0, 0));
        trips.set(delay, jitter);
        if (trips.steady) {
            return delay;
        }
        double nanos = switch (jitter.shape()) {
            case UNIFORM -> trips.location - trips.scale;
            case LOGNORMAL -> trips.location * StrictMath.exp(-deviations * trips.scale);
            case PARETO -> trips.location;
            case NORMAL, NETEM_PARETO, NETEM_PARETONORMAL -> trips.location - deviations * trips.scale;
        };
        return Math.max(0, (long) nanos - 1);
    }

    long draw(long now) {
        if (steady) {
            return delayNanos;
        }
        double nanos;
        if (shape == Jitter.Shape.UNIFORM) {
            nanos = location + scale * (2 * chance.nextDouble() - 1);
        } else {
            step(now);
            nanos = shape == Jitter.Shape.NORMAL ? location + scale * first : skewed();
        }
        return Math.max(0, Math.min(Nanos.DAY, (long) nanos));
    }

    private void step(long now) {
        if (memoryNanos == 0) {
            kept = 0;
            fresh = 1;
        } else if (((now - drawnAt) & GAP_MASK) != gap) {
            gap = (now - drawnAt) & GAP_MASK;
            kept = StrictMath.exp((double) -gap / (double) memoryNanos);
            fresh = Math.sqrt(1 - kept * kept);
        }
        drawnAt = now;
        first = kept * first + fresh * nextNormal();
    }

    /** Each is drawn one turn early, so that the processor can place a packet without waiting for its draw. */
    private double nextNormal() {
        double normal = Double.isNaN(upcoming) ? chance.nextGaussian() : upcoming;
        upcoming = chance.nextGaussian();
        return normal;
    }

    private double skewed() {
        if (shape == Jitter.Shape.LOGNORMAL) {
            return location * StrictMath.exp(scale * first);
        }
        if (shape != Jitter.Shape.PARETO) {
            return location + scale * NetemShapes.at(shape, first);
        }
        // Half the sum of two squared normals is exponential, and the exponential of that is Pareto.
        second = kept * second + fresh * nextNormal();
        return location * StrictMath.exp(scale * (first * first + second * second) / 2);
    }
}
