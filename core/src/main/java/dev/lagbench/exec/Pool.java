package dev.lagbench.exec;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.results.Results;
import dev.lagbench.results.ResultsAccumulator;
import dev.lagbench.scenario.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Threads that play the runs of many jobs, in order, and go on to the next job while the last runs of one finish. */
final class Pool implements AutoCloseable {
    /** Bounds the results that wait behind a slow job, and so the memory. */
    private static final int JOBS_AHEAD_PER_THREAD = 8;

    /** A little more than the hungriest built-in model takes with its defaults: tick, over tcp. */
    private static final long BYTES_PER_PLAYER = 128 << 10;

    /** For the program, the totals and the pages. */
    private static final long SPARE_BYTES = 48 << 20;

    private final Iterator<Job> waiting;
    private final Function<Scenario, Runner> runners;
    private final int mostOpen;
    private final LongConsumer progress;
    private final List<Thread> workers = new ArrayList<>();

    // Guarded by this.
    private final Deque<Open> open = new ArrayDeque<>();
    private boolean stopped;

    /** A job that has begun, and whose results have not been taken. */
    private static final class Open {
        final Job job;
        final ResultsAccumulator sum = new ResultsAccumulator();
        private @Nullable Runner runner;

        // Guarded by the pool.
        int started;
        int ended;
        int failedRun = Integer.MAX_VALUE;

        @Nullable
        Throwable failure;

        Open(Job job) {
            this.job = job;
        }

        synchronized Runner runner(Function<Scenario, Runner> runners) {
            if (runner == null) {
                runner = runners.apply(job.scenario());
            }
            return runner;
        }

        boolean over() {
            return ended == started && (failure != null || started == job.count());
        }
    }

    private record Task(Open of, int run) {}

    Pool(List<Job> jobs, Function<Scenario, Runner> runners, int threads, LongConsumer progress) {
        this.runners = runners;
        this.waiting = jobs.iterator();
        this.mostOpen = threads * JOBS_AHEAD_PER_THREAD;
        this.progress = progress;
        long runs = jobs.stream().mapToLong(Job::count).sum();
        int players =
                jobs.stream().mapToInt(job -> job.scenario().players()).max().orElse(1);
        long fitting = runsThatFit(players, Runtime.getRuntime().maxMemory());
        for (int i = 0; i < Math.max(1, Math.min(threads, Math.min(runs, fitting))); i++) {
            Thread worker = new Thread(this::work, "lagbench-" + i);
            worker.setDaemon(true);
            workers.add(worker);
        }
    }

    /** So that what fits a heap on two cores fits it on sixty-four. */
    private static long runsThatFit(int players, long heapBytes) {
        return (heapBytes - SPARE_BYTES) / (players * BYTES_PER_PLAYER);
    }

    void start() {
        workers.forEach(Thread::start);
    }

    /** Waits for the next job in order. If runs of it failed, throws what the earliest threw. */
    Results take() {
        Open done = awaitFirst();
        if (done.failure != null) {
            throw CodeFailure.of(done.failure, Pool.class);
        }
        return done.sum.results();
    }

    private synchronized Open awaitFirst() {
        while (open.isEmpty() || !open.getFirst().over()) {
            await();
        }
        notifyAll();
        return open.removeFirst();
    }

    private void work() {
        for (Task task = next(); task != null; task = next()) {
            Throwable failure = null;
            try {
                task.of.sum.add(task.run, task.of.runner(runners).play(task.run, progress));
            } catch (Throwable thrown) {
                // Kotlin, for one, throws checked exceptions undeclared. A worker that died would be awaited for ever.
                failure = thrown;
            }
            // A user's code may have left the flag set, which would end this worker at its next wait.
            Thread.interrupted();
            end(task, failure);
        }
    }

    private synchronized @Nullable Task next() {
        while (!stopped) {
            Open last = open.peekLast();
            if (last != null && last.started < last.job.count()) {
                return new Task(last, last.job.run(last.started++));
            }
            if (!waiting.hasNext()) {
                break;
            }
            if (open.size() < mostOpen) {
                open.add(new Open(waiting.next()));
                notifyAll();
            } else {
                await();
            }
        }
        return null;
    }

    private synchronized void end(Task task, @Nullable Throwable failure) {
        Open job = task.of;
        job.ended++;
        if (failure != null && task.run < job.failedRun) {
            job.failedRun = task.run;
            job.failure = failure;
            stopped = true;
        }
        if (job.over()) {
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void await() {
        try {
            wait();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while runs were playing", interrupted);
        }
    }

    /** Starts no more runs. */
    @Override
    public synchronized void close() {
        stopped = true;
        notifyAll();
    }
}
