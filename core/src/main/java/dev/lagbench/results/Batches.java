package dev.lagbench.results;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * The totals of many runs, kept apart in up to {@link #MOST} batches. Runs are independent, so batches are too, and
 * their spread gives an interval; with no more runs than that, each batch is one run. A run's number decides its
 * batch, so batches pair up between scenarios, and memory does not grow with the number of runs. Immutable.
 */
public final class Batches {
    public static final int MOST = 40;

    private final SortedMap<Integer, Tally> tallies;

    Batches(SortedMap<Integer, Tally> tallies) {
        this.tallies = tallies;
    }

    /** One run, numbered from 1. */
    public static Batches of(int run, Tally tally) {
        return new Batches(new TreeMap<>(Map.of(batchOf(run), tally)));
    }

    static int batchOf(int run) {
        return (run - 1) % MOST;
    }

    public Batches plusRuns(Batches other) {
        return plus(other, Tally::plusRuns);
    }

    public Batches plusPlayers(Batches other) {
        return plus(other, Tally::plusPlayers);
    }

    private Batches plus(Batches other, BiFunction<Tally, Tally, Tally> add) {
        SortedMap<Integer, Tally> merged = new TreeMap<>(tallies);
        other.tallies.forEach((batch, tally) -> merged.merge(batch, tally, add));
        return new Batches(merged);
    }

    public int runs() {
        return tallies.values().stream().mapToInt(Tally::runs).sum();
    }

    SortedMap<Integer, SavedResults.Totals> saved() {
        SortedMap<Integer, SavedResults.Totals> saved = new TreeMap<>();
        tallies.forEach((batch, tally) -> saved.put(batch, tally.saved()));
        return saved;
    }

    /** Each batch that has runs, in order. */
    public List<Tally> each() {
        return List.copyOf(tallies.values());
    }

    /** All runs together. This adds the batches up, so keep the result. */
    public Tally pooled() {
        return tallies.values().stream().reduce(Tally::plusRuns).orElseThrow();
    }
}
