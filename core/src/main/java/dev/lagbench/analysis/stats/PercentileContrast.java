package dev.lagbench.analysis.stats;

/**
 * The difference of two percentiles. The errors in their two shares lie within an ellipse, which pairing narrows, and
 * the bounds are the extremes of the difference around it.
 */
final class PercentileContrast implements Contrast {
    private static final int POINTS = 48;
    /** Even when every batch agrees, neighbouring samples lie apart by chance. */
    private static final double MOST_CORRELATION = 0.95;
    /** A histogram keeps three significant digits. */
    private static final double RESOLUTION = 0.001;

    private static final double ABOUT_AS_MANY = 0.8;
    private static final int STEPS_PER_ERROR = 100;
    private static final int MOST_ERRORS = 40;

    private final Percentile before;
    private final Percentile after;
    private final double beforeCeiling;
    private final double afterCeiling;
    private final double correlation;
    private final StudentT student;

    PercentileContrast(Percentile before, Series beforeShare, Percentile after, Series afterShare, boolean paired) {
        this.before = before;
        this.after = after;
        beforeCeiling = ceiling(before, beforeShare, afterShare);
        afterCeiling = ceiling(after, afterShare, beforeShare);
        double scale = Math.sqrt(beforeShare.variance() * afterShare.variance());
        correlation = paired && scale > 0
                ? Math.max(0, Math.min(MOST_CORRELATION, beforeShare.covariance(afterShare) / scale))
                : 0;
        student = new StudentT(Math.min(beforeShare.batches(), afterShare.batches()) - 1);
    }

    /**
     * Few samples cannot bound a percentile from above. But were nothing changed, a side with about as many samples as the
     * other would not lie wholly below a large part of it, so the test may stop at that side's largest.
     */
    private static double ceiling(Percentile side, Series own, Series other) {
        return own.base() >= ABOUT_AS_MANY * other.base() ? (double) side.max() : Double.POSITIVE_INFINITY;
    }

    @Override
    public Interval bounds(double tail) {
        return around(student.beyond(tail), correlation, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    @Override
    public double tail() {
        long steps = Bisection.first(0, MOST_ERRORS * STEPS_PER_ERROR, step -> {
            Interval bounds = around((double) step / STEPS_PER_ERROR, correlation);
            return bounds.low() <= 0 && bounds.high() >= 0;
        });
        return student.tail((double) Math.max(0, steps - 1) / STEPS_PER_ERROR);
    }

    @Override
    public double smallestRise(double tail) {
        double change = (double) (after.value() - before.value());
        double threshold = student.beyond(tail);
        return (change - around(threshold, 0).low())
                + (change - around(student.caught(tail) - threshold, 0).low());
    }

    private Interval around(double errors, double together) {
        return around(errors, together, beforeCeiling, afterCeiling);
    }

    private Interval around(double errors, double together, double mostBefore, double mostAfter) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < POINTS; i++) {
            double x = errors * StrictMath.cos(2 * Math.PI * i / POINTS);
            double y = errors * StrictMath.sin(2 * Math.PI * i / POINTS);
            double change = Math.min(mostAfter, after.at(x))
                    - Math.min(mostBefore, before.at(together * x + Math.sqrt(1 - together * together) * y));
            if (Double.isNaN(change)) {
                return new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
            }
            low = Math.min(low, change);
            high = Math.max(high, change);
        }
        double blur = RESOLUTION * (double) Math.max(before.value(), after.value());
        return new Interval(low - blur, high + blur);
    }
}
