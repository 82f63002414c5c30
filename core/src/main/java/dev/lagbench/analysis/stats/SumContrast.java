package dev.lagbench.analysis.stats;

/**
 * The difference of two rates or means, by Student's t. Where nothing changed, that difference is symmetric however
 * skewed each side is, so bursts make the test cautious. Two floors cover counts too small for t.
 */
final class SumContrast implements Contrast {
    private final double change;
    private final double variance;
    private final double unpaired;
    /** What one event adds to the value; zero for a mean. */
    private final double event;

    private final double burst;
    /** The least chance that a difference of means can have: that of all the higher batches falling on one side. */
    private final double rarestSplit;

    private final StudentT student;

    SumContrast(Series before, Series after, boolean paired, boolean events) {
        change = after.value() - before.value();
        event = events ? 1 / Math.min(before.base(), after.base()) : 0;
        double apart = before.variance() + after.variance();
        // A short side may have met no burst, so it is taken to vary at least as both do together.
        double ofSums =
                before.variance() * before.base() * before.base() + after.variance() * after.base() * after.base();
        unpaired = Math.max(apart, ofSums / (before.base() * after.base()));
        double seen = paired ? Math.max(0, apart - 2 * before.covariance(after)) : unpaired;
        // A few batches may agree by luck, so each event gained or lost brings some variance of its own.
        variance = Math.max(seen, Math.abs(change) * event / 2);
        double total = before.value() + after.value();
        burst = events && total > 0 ? Math.max(event, apart / total) : event;
        rarestSplit = events ? 0 : rarestSplit(before.batches(), after.batches());
        student = new StudentT(Math.min(before.batches(), after.batches()) - 1);
    }

    private static double rarestSplit(int some, int others) {
        double chance = 1;
        for (int i = 1; i <= some; i++) {
            chance *= (double) i / (others + i);
        }
        return chance;
    }

    @Override
    public Interval bounds(double tail) {

        double t = student.beyond(tail);
        double near = Math.max(t * Math.sqrt(variance), fewestEvents(tail));
        if (near >= Math.abs(change)) {
            // Runs that show no change may only have missed a few bursts of the size that either side met.
            near = Math.max(near, -StrictMath.log(2 * tail) * burst);
        }
        // Away from zero, more bursts would bring more variance.
        double slope = change == 0 ? 0 : Math.min(burst, variance / Math.abs(change));
        double far = Math.max(near, reach(t, variance, slope));
        return change < 0 ? new Interval(change - far, change + near) : new Interval(change - near, change + far);
    }

    @Override
    public double tail() {
        if (change == 0) {
            return 0.5;
        }
        double coins = event == 0 ? rarestSplit : StrictMath.pow(0.5, Math.abs(change) / event);
        return Math.min(0.5, Math.max(coins, student.tail(Math.abs(change) / Math.sqrt(variance))));
    }

    @Override
    public double smallestRise(double tail) {
        return Math.max(fewestEvents(tail), reach(student.caught(tail), unpaired, burst));
    }

    /** That n events all fall on one side is no rarer than n heads in a row. */
    private double fewestEvents(double tail) {
        return event * StrictMath.log(tail) / StrictMath.log(0.5);
    }

    /** Solves d² = t²(variance + slope·d). */
    private static double reach(double t, double variance, double slope) {
        double shift = t * t * slope / 2;
        return shift + Math.sqrt(t * t * variance + shift * shift);
    }
}
