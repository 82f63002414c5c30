package dev.lagbench.results;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The worst of some runs, for all players together. A tie goes to the lowest run, so the order of adding never matters.
 *
 * @param overall the run with the most trouble
 * @param broken whether that run broke an invariant, which outweighs any count
 * @param metrics by name, leaving out those that were zero in every run
 */
public record WorstRun(Peak overall, boolean broken, Map<String, Peak> metrics) {
    /** These stand under no broader fault. */
    private static final List<Metric> OF_OTHER_PLAYERS =
            List.of(Metrics.SHOTS_DENIED, Metrics.BEHIND_COVER, Metrics.STARVED);

    /** The worst of no runs. */
    public static final WorstRun NONE = new WorstRun(new Peak(0, -1), false, Map.of());

    /**
     * A run, from 1, and what made it the worst.
     *
     * @param value a counter's count, a histogram's largest sample in the steps of its unit, or overall the sum of
     *     its broadest faults, with downtime in seconds
     */
    public record Peak(int run, long value) {
        Peak orHigher(Peak other) {
            return other.value > value || (other.value == value && other.run < run) ? other : this;
        }
    }

    static WorstRun of(int run, Tally everyone, boolean broken) {
        Catalog catalog = everyone.catalog();
        Map<String, Peak> metrics = new HashMap<>();
        for (Metric.Counter counter : catalog.counters()) {
            note(metrics, counter, run, everyone.count(counter.name()));
        }
        for (Metric.Histogram histogram : catalog.histograms()) {
            note(
                    metrics,
                    histogram,
                    run,
                    everyone.distribution(histogram.name()).max());
        }
        long trouble = 0;
        for (Metric.Counter counter : catalog.counters()) {
            if (counter.meaning().role() == Meaning.Role.FAULT
                    && (!counter.name().contains(".") || OF_OTHER_PLAYERS.contains(counter))) {
                long count = everyone.count(counter.name());
                trouble += Metrics.countsTime(counter) ? (count + 999) / 1000 : count;
            }
        }
        return new WorstRun(new Peak(run, trouble), broken, Collections.unmodifiableMap(metrics));
    }

    private static void note(Map<String, Peak> metrics, Metric metric, int run, long value) {
        if (value > 0) {
            metrics.put(metric.name(), new Peak(run, value));
        }
    }

    /** The worst run for one metric; empty where it was zero in every run. */
    public Optional<Peak> of(String metric) {
        return Optional.ofNullable(metrics.get(metric));
    }

    public WorstRun plus(WorstRun other) {
        Map<String, Peak> merged = new HashMap<>(metrics);
        other.metrics.forEach((name, peak) -> merged.merge(name, peak, Peak::orHigher));
        Peak worse = broken == other.broken ? overall.orHigher(other.overall) : broken ? overall : other.overall;
        return new WorstRun(worse, broken || other.broken, Collections.unmodifiableMap(merged));
    }
}
