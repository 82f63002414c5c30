package dev.lagbench.analysis.stats;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Distribution;
import dev.lagbench.results.Tally;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;

/** The statistics of some players over all runs, in each metric's own unit, rounded as they are shown and judged. */
public final class Statistics {
    /** Enough to be exact, short of the noise of division. */
    private static final int COUNTER_DIGITS = 12;

    private static final int INTERVAL_DIGITS = 6;
    private static final int HISTOGRAM_DIGITS = 3;

    private final List<Tally> batches;
    private final Tally pooled;

    public Statistics(Batches batches) {
        this.batches = batches.each();
        this.pooled = batches.pooled();
    }

    List<Tally> batches() {
        return batches;
    }

    /** All runs together. */
    public Tally pooled() {
        return pooled;
    }

    /** A counter's total or a histogram's number of samples; zero where this scenario has no such metric. */
    public long count(Metric metric) {
        return pooled.catalog().has(metric) ? count(pooled, metric) : 0;
    }

    /** Empty where nothing was measured: a rate whose base is zero, or a histogram with no samples. */
    public OptionalDouble value(Metric metric, Stat stat) {
        if (stat == Stat.COUNT) {
            return OptionalDouble.of((double) count(metric));
        }
        if (metric instanceof Metric.Histogram histogram) {
            Distribution all = pooled.distribution(metric.name());
            if (all.count() == 0) {
                return OptionalDouble.empty();
            }
            double steps = switch (stat) {
                case MEAN -> all.mean();
                case SD -> all.sd();
                default -> (double) all.quantile(stat.share());
            };
            return OptionalDouble.of(inUnit(steps, histogram));
        }
        double base = base(pooled, metric, stat);
        return base == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Digits.round((double) count(metric) / base, COUNTER_DIGITS));
    }

    /** Empty for a single run, where nothing was measured, and for extremes, which only grow with more runs. */
    public Optional<Interval> interval(Metric metric, Stat stat) {
        return interval(metric, stat, pooled.runs());
    }

    /** The interval that so many runs would give, were they like these. */
    public Optional<Interval> interval(Metric metric, Stat stat, int runs) {
        if (batches.size() < 2
                || stat == Stat.MIN
                || stat == Stat.MAX
                || value(metric, stat).isEmpty()) {
            return Optional.empty();
        }
        if (stat != Stat.COUNT && metric instanceof Metric.Histogram histogram) {
            return Optional.of(inSteps(metric.name(), stat, runs).map(steps -> inUnit(steps, histogram)));
        }
        ToDoubleFunction<Tally> events = batch -> (double) count(batch, metric);
        ToDoubleFunction<Tally> base = batch -> base(batch, metric, stat);
        Ratio ratio = stat == Stat.RATE ? Ratio.share(batches, events, base) : Ratio.of(batches, events, base);
        double scale = stat == Stat.COUNT ? runs : 1;
        return Optional.of(ratio.over(runs).ofEvents().map(bound -> Digits.round(bound * scale, INTERVAL_DIGITS)));
    }

    /** Of the presses that were sent, the share that timed out or were confirmed after more than so many milliseconds. */
    public Ratio unconfirmedAfter(double millis) {
        String confirmed = Metrics.CONFIRM_TIME.name();
        long steps = Math.round(millis * Metrics.CONFIRM_TIME.unit().steps());
        return Ratio.share(
                batches,
                batch -> (double) (count(batch, Metrics.TIMEOUTS)
                        + batch.distribution(confirmed).countAbove(steps)),
                batch -> (double) (count(batch, Metrics.TIMEOUTS)
                        + batch.distribution(confirmed).count()));
    }

    private Interval inSteps(String name, Stat stat, int runs) {
        Distribution all = pooled.distribution(name);
        ToDoubleFunction<Tally> samples =
                batch -> (double) batch.distribution(name).count();
        if (stat == Stat.MEAN || stat == Stat.SD) {
            boolean squared = stat == Stat.SD;
            double centre = squared ? all.mean() : 0;
            Interval moment = Ratio.of(
                            batches, batch -> batch.distribution(name).moment(centre, squared), samples)
                    .over(runs)
                    .ofAmounts();
            return squared ? moment.map(Math::sqrt) : moment;
        }
        // Woodruff's method, with the variance taken at each candidate, so that ties and bursts do not narrow it.
        LongFunction<Interval> above = value -> Ratio.share(
                        batches, batch -> (double) batch.distribution(name).countAbove(value), samples)
                .over(runs)
                .ofEvents();
        double tail = 1 - stat.share();
        long estimate = all.quantile(stat.share());
        long max = all.quantile(1);
        long low = Bisection.first(0, estimate, value -> above.apply(value).low() <= tail);
        long high =
                Bisection.first(estimate, max + 1, value -> above.apply(value).high() <= tail);
        return new Interval(
                (double) Distribution.asRecorded(low),
                high > max ? Double.POSITIVE_INFINITY : (double) Distribution.asRecorded(high));
    }

    private static double inUnit(double steps, Metric.Histogram histogram) {
        return Digits.round(steps / histogram.unit().steps(), HISTOGRAM_DIGITS);
    }

    private static long count(Tally tally, Metric metric) {
        return metric instanceof Metric.Counter
                ? tally.count(metric.name())
                : tally.distribution(metric.name()).count();
    }

    private static double base(Tally tally, Metric metric, Stat stat) {
        if (stat == Stat.RATE && metric instanceof Metric.Counter counter && counter.base() != null) {
            return (double) tally.count(counter.base());
        }
        return stat == Stat.PER_MINUTE ? tally.playerMinutes() : tally.runs();
    }
}
