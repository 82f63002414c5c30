package dev.lagbench.results;

import java.util.Arrays;

/**
 * Adds up runs from many threads. Each batch has a total and a lock of its own, so a run is merged with its batch
 * alone, threads seldom wait, and memory grows with neither runs nor threads.
 */
public final class ResultsAccumulator {
    private final Part[] parts = new Part[Batches.MOST];

    private static final class Part {
        private Results total = Results.NONE;

        synchronized void add(Results results) {
            total = total.plus(results);
        }

        synchronized Results total() {
            return total;
        }
    }

    public ResultsAccumulator() {
        Arrays.setAll(parts, batch -> new Part());
    }

    public void add(int run, Results results) {
        parts[Batches.batchOf(run)].add(results);
    }

    public Results results() {
        return Arrays.stream(parts).map(Part::total).reduce(Results.NONE, Results::plus);
    }
}
