package dev.lagbench.analysis.stats;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.List;

/** A statistic of a metric, as it is named after the metric in {@code expect} and in the report. */
public enum Stat {
    COUNT("count"),
    PER_RUN("per_run"),
    PER_MINUTE("per_minute"),
    RATE("rate"),
    MIN("min"),
    MEAN("mean"),
    SD("sd"),
    P50("p50", 0.5),
    P90("p90", 0.9),
    P95("p95", 0.95),
    P99("p99", 0.99),
    P99_9("p99.9", 0.999),
    MAX("max", 1);

    private final String key;
    private final double share;

    Stat(String key) {
        this(key, 0);
    }

    Stat(String key, double share) {
        this.key = key;
        this.share = share;
    }

    public String key() {
        return key;
    }

    /** For a percentile, the share of samples at or below it. */
    public double share() {
        return share;
    }

    /** The statistic that a metric is compared by, unless a scenario names another. */
    public static Stat usual(Metric metric) {
        if (!(metric instanceof Metric.Counter counter)) {
            return metric.meaning().byMean() ? MEAN : P95;
        }
        // A share of corrections falls when corrections rise, and a share of what was tried hides that less was tried.
        boolean byTheMinute = counter.base() == null
                || counter.base().equals(Metrics.CORRECTIONS.name())
                || (metric.meaning().role() == Meaning.Role.PROGRESS
                        && !metric.meaning().own());
        return byTheMinute ? PER_MINUTE : RATE;
    }

    /** The statistics that a metric has, in the order that reports show them. */
    public static List<Stat> of(Metric metric) {
        if (metric instanceof Metric.Counter counter) {
            return counter.base() == null
                    ? List.of(COUNT, PER_RUN, PER_MINUTE)
                    : List.of(COUNT, PER_RUN, PER_MINUTE, RATE);
        }
        return List.of(COUNT, MIN, MEAN, SD, P50, P90, P95, P99, P99_9, MAX);
    }
}
