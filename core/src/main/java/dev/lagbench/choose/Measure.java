package dev.lagbench.choose;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.study.Digest;
import dev.lagbench.study.Stat;
import java.util.List;
import java.util.OptionalDouble;

/** One statistic of one metric, which cases are compared on. */
public record Measure(Metric metric, Stat stat) {
    private static final Measure TIMEOUTS = rate(Metrics.TIMEOUTS);
    private static final Measure FALSE_ROLLBACKS = rate(Metrics.FALSE_ROLLBACKS);
    private static final Measure ROLLBACK_DELAY = p95(Metrics.ROLLBACK_DELAY);
    private static final Measure CORRECTIONS = perMinute(Metrics.CORRECTIONS);
    // Most predictions are exact, so a percentile of the error is often zero whatever the tolerance.
    private static final Measure ERROR = new Measure(Metrics.ERROR, Stat.MEAN);
    private static final Measure INPUTS_LATE = rate(Metrics.INPUTS_LATE);
    private static final Measure INPUT_DELAY = p95(Metrics.INPUT_DELAY);
    private static final Measure INPUTS_LOST = rate(Metrics.INPUTS_LOST);
    private static final Measure BYTES_UP = perMinute(Metrics.UP.bytes());

    /** The counts on which less is better, each gain followed by its cost. */
    public static final List<Measure> COUNTS = List.of(
            TIMEOUTS,
            rate(Metrics.ROLLBACKS),
            FALSE_ROLLBACKS,
            ROLLBACK_DELAY,
            rate(Metrics.UNFAIR_ROLLBACKS),
            rate(Metrics.REFUSED),
            rate(Metrics.RAN_LATE),
            p95(Metrics.CONFIRM_TIME),
            CORRECTIONS,
            ERROR,
            p95(Metrics.CORRECTION_SIZE),
            perMinute(Metrics.SNAPS),
            INPUTS_LATE,
            INPUT_DELAY,
            INPUTS_LOST,
            BYTES_UP,
            rate(Metrics.HISTORY_FULL),
            p95(Metrics.SNAPSHOT_AGE),
            perMinute(Metrics.DOWN.bytes()),
            perMinute(Metrics.PROTOCOL_ERRORS),
            perMinute(Metrics.UNREACHED));

    /** Gains, each with what it costs. Where there is anything to gain, neither is shown without the other. */
    static final List<List<Measure>> TRADES = List.of(
            List.of(FALSE_ROLLBACKS, ROLLBACK_DELAY),
            List.of(CORRECTIONS, ERROR),
            List.of(INPUTS_LATE, INPUT_DELAY),
            List.of(INPUTS_LOST, BYTES_UP));

    private static Measure rate(Metric metric) {
        return new Measure(metric, Stat.RATE);
    }

    private static Measure perMinute(Metric metric) {
        return new Measure(metric, Stat.PER_MINUTE);
    }

    private static Measure p95(Metric metric) {
        return new Measure(metric, Stat.P95);
    }

    /** As {@code expect} writes it. */
    public String name() {
        return metric.name() + "." + stat.key();
    }

    /** Whether less of it is known to be better. */
    public boolean isCount() {
        return COUNTS.contains(this);
    }

    /** Whether less of this is paid for with more of the other. */
    public boolean costs(Measure other) {
        return TRADES.contains(List.of(this, other));
    }

    /** Whether the case's model has this metric at all. */
    public boolean appliesTo(Contender contender) {
        Digest digest = contender.digest();
        return digest.counters().containsKey(metric.name())
                || digest.histograms().containsKey(metric.name());
    }

    public OptionalDouble of(Contender contender) {
        return contender.digest().value(metric.name(), stat);
    }
}
