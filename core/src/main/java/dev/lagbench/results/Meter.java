package dev.lagbench.results;

import dev.lagbench.measure.Metric;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Takes the measurements of one group of players during one run. */
public final class Meter {
    private final Map<String, Count> counts = new HashMap<>();
    private final Map<String, Samples> samples = new HashMap<>();

    /** Code that counts on every tick keeps the result, to save the look-up. */
    public Count of(Metric.Counter counter) {
        return counts.computeIfAbsent(counter.name(), name -> new Count());
    }

    public Samples of(Metric.Histogram histogram) {
        return samples.computeIfAbsent(histogram.name(), name -> new Samples());
    }

    /** The run's totals. Anything that was measured has to be in the catalog, so that nothing goes unreported. */
    public Tally toTally(Catalog catalog, long playerMillis) {
        long[] totals = new long[catalog.counters().size()];
        counts.forEach((name, count) -> {
            if (count.value() != 0) {
                totals[catalog.indexOf(name)] = count.value();
            }
        });
        Distribution[] distributions = new Distribution[catalog.histograms().size()];
        Arrays.fill(distributions, Distribution.EMPTY);
        samples.forEach((name, recorded) -> {
            Distribution distribution = recorded.toDistribution();
            if (distribution.count() != 0) {
                distributions[catalog.indexOf(name)] = distribution;
            }
        });
        return new Tally(catalog, 1, playerMillis, totals, distributions);
    }
}
