package dev.lagbench.results;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The totals of some players over some runs. Immutable. */
public final class Tally {
    private final Catalog catalog;
    private final int runs;
    private final long playerMillis;
    private final long[] counts;
    private final Distribution[] distributions;

    Tally(Catalog catalog, int runs, long playerMillis, long[] counts, Distribution[] distributions) {
        this.catalog = catalog;
        this.runs = runs;
        this.playerMillis = playerMillis;
        this.counts = counts;
        this.distributions = distributions;
    }

    static Tally restore(Catalog catalog, SavedResults.Totals saved) {
        if (saved.counts().length != catalog.counters().size()
                || saved.histograms().size() != catalog.histograms().size()) {
            throw new IllegalArgumentException("the totals are not those of this catalog");
        }
        Distribution[] distributions =
                saved.histograms().stream().map(Distribution::restore).toArray(Distribution[]::new);
        return new Tally(catalog, saved.runs(), saved.playerMillis(), saved.counts(), distributions);
    }

    SavedResults.Totals saved() {
        return new SavedResults.Totals(
                runs,
                playerMillis,
                counts,
                Arrays.stream(distributions).map(Distribution::saved).toList());
    }

    /** The same players over these runs and some others. */
    public Tally plusRuns(Tally other) {
        return plus(other, runs + other.runs);
    }

    /** These players and some others over the same runs. */
    public Tally plusPlayers(Tally other) {
        return plus(other, runs);
    }

    private Tally plus(Tally other, int totalRuns) {
        long[] sums = new long[counts.length];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = counts[i] + other.counts[i];
        }
        Distribution[] merged = new Distribution[distributions.length];
        for (int i = 0; i < merged.length; i++) {
            merged[i] = distributions[i].plus(other.distributions[i]);
        }
        return new Tally(catalog, totalRuns, playerMillis + other.playerMillis, sums, merged);
    }

    public Catalog catalog() {
        return catalog;
    }

    public int runs() {
        return runs;
    }

    public double playerMinutes() {
        return (double) playerMillis / 60_000;
    }

    public long count(String counter) {
        return counts[catalog.indexOf(counter)];
    }

    public Distribution distribution(String histogram) {
        return distributions[catalog.indexOf(histogram)];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tally that
                && runs == that.runs
                && playerMillis == that.playerMillis
                && Arrays.equals(counts, that.counts)
                && Arrays.equals(distributions, that.distributions);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(counts) + runs;
    }
}
