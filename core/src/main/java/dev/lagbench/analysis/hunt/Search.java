package dev.lagbench.analysis.hunt;

import dev.lagbench.game.CodeFailure;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays trials on several threads until one fails. The lowest failing trial wins, so the threads change nothing. */
final class Search {
    /** A trial that failed. */
    record Hit(long trial, List<Fault> faults, Failure failure) {}

    private final BaseScenario stage;
    private final FaultGenerator proposer;
    private final Budget budget;
    private final Runnable progress;
    private final int runs;

    // Guarded by this.
    private long next;
    private boolean abandoned;
    private Coverage tried = Coverage.NONE;
    private @Nullable Hit hit;

    Search(BaseScenario stage, boolean aims, Budget budget, Runnable progress) {
        this.stage = stage;
        this.proposer = new FaultGenerator(stage.scenario(), stage.bounds(), aims);
        this.budget = budget;
        this.progress = progress;
        this.next = budget.first();
        // What one event breaks in run 1 is broken in all runs pooled. A rate or a total needs them all.
        boolean oneWillDo = stage.experiment().expectations().stream().allMatch(Failure::needsOneEvent);
        this.runs = oneWillDo ? 1 : stage.scenario().runs();
    }

    Optional<Hit> run(int threads) {
        ExecutorService pool = Executors.newFixedThreadPool(threads, Search::daemon);
        try {
            CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(this::work, pool))
                            .limit(threads)
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException wrapped) {
            throw CodeFailure.of(Objects.requireNonNullElse(wrapped.getCause(), wrapped), Search.class);
        } finally {
            pool.shutdown();
        }
        synchronized (this) {
            return Optional.ofNullable(hit);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "lagbench-hunt");
        thread.setDaemon(true);
        return thread;
    }

    synchronized Coverage tried() {
        return tried;
    }

    private void work() {
        try {
            for (long trial = take(); trial > 0; trial = take()) {
                List<Fault> faults = proposer.faults(trial);
                note(trial, faults, stage.play(faults, runs, 1));
                progress.run();
            }
        } finally {
            abandon();
        }
    }

    private synchronized void abandon() {
        abandoned = true;
    }

    /** Zero when there are no more. */
    private synchronized long take() {
        if (abandoned
                || hit != null
                || next > budget.last()
                || (next > budget.first() && budget.timeIsUp().getAsBoolean())) {
            return 0;
        }
        next += budget.step();
        return next - budget.step();
    }

    private synchronized void note(long trial, List<Fault> faults, BaseScenario.Played played) {
        tried = tried.plus(Coverage.of(faults, played));
        Optional<Failure> failure =
                played.failures().stream().filter(Failure::measured).findFirst();
        if (failure.isPresent() && (hit == null || trial < hit.trial())) {
            hit = new Hit(trial, faults, failure.get());
        }
    }
}
