package dev.lagbench.study;

import java.util.Optional;

/** How one statistic changed between two sets of runs, in the metric's own unit. It is paired where the runs are. */
public final class Difference {
    private static final int DIGITS = 6;

    private final double before;
    private final double after;
    private final boolean paired;
    private final double scale;
    private final Optional<Contrast> contrast;

    private Difference(double before, double after, boolean paired, double scale, Optional<Contrast> contrast) {
        this.before = before;
        this.after = after;
        this.paired = paired;
        this.scale = scale;
        this.contrast = contrast;
    }

    /** Empty where either side has no {@link Digest#value}, and for the totals of unequal numbers of runs. */
    public static Optional<Difference> between(Digest before, Digest after, String metric, Stat stat) {
        Series from = before.series(metric, stat).orElse(null);
        Series to = after.series(metric, stat).orElse(null);
        double scale = after.scale(metric, stat);
        if (from == null || to == null || before.scale(metric, stat) != scale) {
            return Optional.empty();
        }
        boolean paired = before.pairsWith(after);
        Optional<Contrast> contrast = Optional.empty();
        if (Math.min(from.batches(), to.batches()) > 1) {
            contrast = Optional.of(
                    Digest.PERCENTILES.contains(stat)
                            ? new PercentileContrast(
                                    before.percentile(metric, stat).orElseThrow(),
                                    from,
                                    after.percentile(metric, stat).orElseThrow(),
                                    to,
                                    paired)
                            : new SumContrast(from, to, paired, stat != Stat.MEAN));
        }
        return Optional.of(new Difference(
                before.value(metric, stat).orElseThrow(),
                after.value(metric, stat).orElseThrow(),
                paired,
                scale,
                contrast));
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
        return contrast.map(found -> Math.min(1, 2 * found.tail())).orElse(1.0);
    }

    /** About the smallest rise that these runs would show four times in five, at this chance of a false alarm. */
    public double smallestRise(double chance) {
        return contrast.map(found -> Digits.round(found.smallestRise(chance) * scale, DIGITS))
                .orElse(Double.POSITIVE_INFINITY);
    }
}
