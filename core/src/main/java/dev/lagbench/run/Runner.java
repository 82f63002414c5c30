package dev.lagbench.run;

import dev.lagbench.measure.Catalog;
import dev.lagbench.measure.Results;
import dev.lagbench.node.Netcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Plays the runs of a scenario on several threads. The results do not depend on how many. */
public final class Runner {
    private final Scenario scenario;
    private final Netcode netcode;
    private final Catalog catalog;

    public Runner(Scenario scenario) {
        this.scenario = scenario;
        this.netcode = scenario.model().create(scenario.netcode(), scenario.rules());
        this.catalog = scenario.catalog();
    }

    /** Plays one run alone, numbered from 1. */
    public Results play(int run) {
        return new Run(scenario, netcode, catalog, run).play(nanos -> {});
    }

    /** Plays every run. {@code progress} is told, from any thread, of each stretch of simulated nanoseconds done. */
    public Results playAll(int threads, LongConsumer progress) {
        AtomicInteger next = new AtomicInteger();
        Total total = new Total();
        Runnable work = () -> {
            for (int run = next.incrementAndGet();
                    run <= scenario.runs() && !total.failed();
                    run = next.incrementAndGet()) {
                try {
                    total.add(new Run(scenario, netcode, catalog, run).play(progress));
                } catch (RuntimeException | Error failure) {
                    total.fail(run, failure);
                }
            }
        };
        List<Thread> others = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, scenario.runs()); i++) {
            Thread thread = new Thread(work, "lagbench-" + i);
            thread.setDaemon(true);
            thread.start();
            others.add(thread);
        }
        work.run();
        others.forEach(Runner::join);
        return total.results();
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while runs were playing", interrupted);
        }
    }

    /** The results so far, or else the failure of the earliest run that failed. */
    private static final class Total {
        private final TreeMap<Integer, Throwable> failures = new TreeMap<>();
        private @Nullable Results sum;

        synchronized void add(Results results) {
            sum = sum == null ? results : sum.plus(results);
        }

        synchronized void fail(int run, Throwable failure) {
            failures.put(run, failure);
        }

        synchronized boolean failed() {
            return !failures.isEmpty();
        }

        synchronized Results results() {
            if (failures.isEmpty()) {
                return Objects.requireNonNull(sum);
            }
            if (failures.firstEntry().getValue() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) failures.firstEntry().getValue();
        }
    }
}
