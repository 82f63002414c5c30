package dev.lagbench.results;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;

/**
 * The counters that put corrections down to causes and fields. The bench does that with {@code netcode.tolerance}, so
 * they follow the key even under netcode that never reads it, and are no sign that the play changed.
 */
public final class Attribution {
    private Attribution() {}

    public static boolean includes(String counter) {
        return counter.startsWith(Metrics.CORRECTIONS.name() + ".");
    }

    /** Whether two tallies are equal in everything else. */
    public static boolean isAllThatDiffers(Tally one, Tally other) {
        Catalog catalog = one.catalog();
        return catalog.names().equals(other.catalog().names())
                && catalog.counters().stream()
                        .map(Metric::name)
                        .allMatch(name -> includes(name) || one.count(name) == other.count(name))
                && catalog.histograms().stream()
                        .map(Metric::name)
                        .allMatch(name -> one.distribution(name).equals(other.distribution(name)));
    }
}
