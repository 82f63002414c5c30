package dev.lagbench.analysis.stats;

import java.util.Optional;

/** How one statistic changed between two sets of runs, in the metric's own unit. It is paired where the runs are. */
public final class Difference {
    private static final int DIGITS = 6;

    private final double before;
    private final double after;
    private final boolean paired;
    private final double scale;
    private final Optional<Contrast> contrast;

    /** That of the means, where it speaks for a percentile that has too few samples to speak for itself. */
    private final Optional<Difference> ofMeans;

    private Difference(
            double before,
            double after,
            boolean paired,
            double scale,
            Optional<Contrast> contrast,
            Optional<Difference> ofMeans) {
        this.before = before;
        this.after = after;
        this.paired = paired;
        this.scale = scale;
        this.contrast = contrast;
        this.ofMeans = ofMeans;
    }

    /**
     * Empty where either side has no {@link Digest#value}, where the two counted the metric differently, and for the
     * totals of unequal numbers of runs.
     */
    public static Optional<Difference> between(Digest before, Digest after, String metric, Stat stat) {
        Series from = before.series(metric, stat).orElse(null);
        Series to = after.series(metric, stat).orElse(null);
        double scale = after.scale(metric, stat);
        if (from == null || to == null || before.scale(metric, stat) != scale || !before.countsLike(after, metric)) {
            return Optional.empty();
        }
        boolean paired = before.pairsWith(after);
        Optional<Contrast> contrast = Optional.empty();
        boolean ranked = Digest.PERCENTILES.contains(stat);
        if (Math.min(from.batches(), to.batches()) > 1) {
            contrast = Optional.of(
                    ranked
                            ? new PercentileContrast(
                                    before.percentile(metric, stat).orElseThrow(),
                                    from,
                                    after.percentile(metric, stat).orElseThrow(),
                                    to,
                                    paired)
                            : new SumContrast(from, to, paired, stat != Stat.MEAN));
        }
        boolean apart = ranked && (liesAbove(after, before, metric, stat) || liesAbove(before, after, metric, stat));
        return Optional.of(new Difference(
                before.value(metric, stat).orElseThrow(),
                after.value(metric, stat).orElseThrow(),
                paired,
                scale,
                contrast,
                apart ? between(before, after, metric, Stat.MEAN) : Optional.empty()));
    }

    /** Whether one side's mean and percentile both lie above the largest sample of the other. */
    private static boolean liesAbove(Digest high, Digest low, String metric, Stat stat) {
        double largest = (double) low.percentile(metric, stat).orElseThrow().max() * low.scale(metric, stat);
        return Math.min(
                        high.value(metric, Stat.MEAN).orElse(0),
                        high.value(metric, stat).orElse(0))
                > largest;
    }

    public double before() {
        return before;
    }

    public double after() {
        return after;
    }

    public double change() {
        return after - before;
    }

    /** The change as a share of the value before; infinite for a rise from zero. */
    public double relative() {
        return after == before ? 0 : change() / before;
    }

    public boolean paired() {
        return paired;
    }

    /** Of the change, at a confidence such as 0.95. An end that the runs cannot bound is infinite, as with one run. */
    public Interval interval(double confidence) {
        return contrast.map(
                        found -> found.bounds((1 - confidence) / 2).map(bound -> Digits.round(bound * scale, DIGITS)))
                .orElse(new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    }

    /** The chance of so large a change either way, were there none. */
    public double pValue() {
        double own = contrast.map(found -> Math.min(1, 2 * found.tail())).orElse(1.0);
        return Math.min(own, ofMeans.map(Difference::pValue).orElse(1.0));
    }

    /** About the smallest rise that these runs would show 19 times in 20, at this chance of a false alarm. */
    public double smallestRise(double chance) {
        return contrast.map(found -> Digits.round(found.smallestRise(chance) * scale, DIGITS))
                .orElse(Double.POSITIVE_INFINITY);
    }
}
