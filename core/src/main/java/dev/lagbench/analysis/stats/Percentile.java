package dev.lagbench.analysis.stats;

import dev.lagbench.results.Distribution;
import java.util.ArrayList;
import java.util.List;

/**
 * A percentile with how far it could be off, in the steps of its histogram's unit. The share of samples above it has a
 * standard error, which the batches give; the histogram turns each of {@link #RUNGS} errors into a value (Woodruff's
 * method). That holds across ties and gaps, where a percentile jumps.
 *
 * @param above how many samples of each batch exceed the value
 * @param low the value at each rung below
 * @param high the value at each rung above, as far as the samples can bound it
 */
public record Percentile(long value, long max, List<Long> above, List<Long> low, List<Long> high) {
    public static final List<Double> RUNGS = List.of(0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 12.0, 40.0);

    static Percentile of(Distribution all, List<Distribution> batches, double share) {
        long value = all.quantile(share);
        List<Long> counts = new ArrayList<>();
        List<Long> above = new ArrayList<>();
        List<Long> below = new ArrayList<>();
        for (Distribution batch : batches) {
            counts.add(batch.count());
            above.add(batch.countAbove(value));
            below.add(batch.countBelow(value));
        }
        double oneAbove = clumping(Series.of(above, counts, 1)) / (double) all.count();
        double oneBelow = clumping(Series.of(below, counts, 1)) / (double) all.count();
        List<Long> low = new ArrayList<>();
        List<Long> high = new ArrayList<>();
        for (double errors : RUNGS) {
            // The second term is Cornish and Fisher's, for the long side of a skewed count.
            double skew = Math.max(0, errors * errors - 1) * (2 * share - 1) / 3;
            double least = share - errors * Math.sqrt(share * (1 - share) * oneBelow) - skew * oneBelow;
            double most = share + errors * Math.sqrt(share * (1 - share) * oneAbove);
            low.add(least > 0 ? all.quantile(least) : 0);
            if (most < 1) {
                high.add(all.quantile(most));
            }
        }
        return new Percentile(value, all.quantile(1), above, low, high);
    }

    /** How many samples tell as much as one independent sample would. */
    private static double clumping(Series share) {
        double binomial = share.value() * (1 - share.value()) / share.base();
        return binomial > 0 ? Math.max(1, share.variance() / binomial) : 1;
    }

    /** The value so many standard errors up, or down if that is negative. */
    double at(double errors) {
        List<Long> roundValues = errors < 0 ? low : high;
        double distance = Math.abs(errors);
        double lastRung = 0;
        double lastValue = (double) value;
        for (int i = 0; i < roundValues.size(); i++) {
            double next = roundValues.get(i).doubleValue();
            if (distance <= RUNGS.get(i)) {
                return lastValue + (next - lastValue) * (distance - lastRung) / (RUNGS.get(i) - lastRung);
            }
            lastRung = RUNGS.get(i);
            lastValue = next;
        }
        return errors < 0 ? 0 : Double.POSITIVE_INFINITY;
    }
}
