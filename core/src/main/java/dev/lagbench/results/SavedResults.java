package dev.lagbench.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * {@link Results} as plain data, for a file. Nothing is rounded, so what is restored adds up as the original would.
 *
 * @param groups by name, then by batch
 */
@SuppressWarnings("ArrayRecordComponent") // Only ever written and read whole, and boxing would be slow.
public record SavedResults(
        Map<String, SortedMap<Integer, Totals>> groups,
        List<Violation> violations,
        List<String> touched,
        WorstRun worst) {
    /** A {@link Tally}, in the order of its catalog. */
    public record Totals(int runs, long playerMillis, long[] counts, List<Buckets> histograms) {}

    /** A {@link Distribution}: each bucket in use, as its distance from the one before, and its count. */
    public record Buckets(int[] gaps, long[] counts) {}

    public static SavedResults of(Results results) {
        Map<String, SortedMap<Integer, Totals>> groups = new LinkedHashMap<>();
        results.groups().forEach((name, batches) -> groups.put(name, batches.saved()));
        return new SavedResults(
                groups, results.violations(), List.copyOf(new TreeSet<>(results.touched())), results.worst());
    }

    /** Throws {@link IllegalArgumentException} where the totals do not fit the catalog. */
    public Results restore(Catalog catalog) {
        Map<String, Batches> restored = new LinkedHashMap<>();
        groups.forEach((name, batches) -> {
            SortedMap<Integer, Tally> tallies = new TreeMap<>();
            batches.forEach((batch, totals) -> tallies.put(batch, Tally.restore(catalog, totals)));
            restored.put(name, new Batches(tallies));
        });
        return new Results(restored, violations, new TreeSet<>(touched), worst);
    }
}
