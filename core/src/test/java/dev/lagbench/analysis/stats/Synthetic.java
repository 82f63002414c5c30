package dev.lagbench.analysis.stats;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Meter;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Runs of one player-minute whose measurements a test makes up. */
public final class Synthetic {
    public static final Catalog CATALOG = new Catalog(List.of(
            Metrics.PLAY_TIME,
            Metrics.DOWNTIME,
            Metrics.COMMANDS,
            Metrics.TIMEOUTS,
            TimeoutCause.ACK_LOST.counter(),
            Metrics.CORRECTIONS,
            Cause.DRIFT.counter(),
            Metrics.SNAPS,
            Metrics.UNREACHED,
            Metrics.UP.bytes(),
            Metrics.CONFIRM_TIME,
            Metrics.ERROR,
            Metrics.INPUT_DELAY,
            Metrics.REPLAY_DEPTH));

    private Synthetic() {}

    public static Statistics runs(int runs, BiConsumer<Integer, Meter> play) {
        return new Statistics(IntStream.rangeClosed(1, runs)
                .mapToObj(run -> {
                    Meter meter = new Meter();
                    play.accept(run, meter);
                    return Batches.of(run, meter.toTally(CATALOG, 60_000));
                })
                .reduce(Batches::plusRuns)
                .orElseThrow());
    }

    public static Expectation line(String text) {
        return Expectation.parse(text, null, CATALOG, 50);
    }
}
