package dev.lagbench.cli.console;

import dev.lagbench.settings.Nanos;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears only on a terminal, once the work has proved long, and leaves no trace. */
public final class Progress implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(700);
    private static final int WIDTH = 72;

    private final Streams streams;
    // Simulated time, which over many long runs is too much for a long.
    private double totalNanos;
    private final Duration patience;
    private final long startNanos = System.nanoTime();
    private String task = "Playing";
    private String unit = "s";
    private double doneNanos;
    private @Nullable ProgressBar bar;

    public Progress(Streams streams, double totalNanos) {
        this(streams, totalNanos, PATIENCE);
    }

    Progress(Streams streams, double totalNanos, Duration patience) {
        this.streams = streams;
        this.totalNanos = totalNanos;
        this.patience = patience;
    }

    /** A bar for some other work, of which each unit counts as one second. */
    public static Progress counting(Streams streams, String task, long total, String unit) {
        Progress progress = new Progress(streams, (double) total * Nanos.SECOND);
        progress.task = task;
        progress.unit = unit;
        return progress;
    }

    /** Counts a stretch of simulated time as played. Any thread may call this. */
    public synchronized void advance(long nanos) {
        doneNanos = Math.min(totalNanos, doneNanos + (double) nanos);
        if (bar != null) {
            bar.stepTo(seconds(doneNanos));
            return;
        }
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        if (streams.progress() && doneNanos < totalNanos && elapsed.compareTo(patience) >= 0) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(seconds(totalNanos))
                    .setUnit(unit, 1)
                    .startsFrom(seconds(doneNanos), elapsed)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new ConsoleProgressBarConsumer(streams.err(), WIDTH))
                    .clearDisplayOnFinish()
                    .build();
        }
    }

    /** How much of the work is done, from 0 to 1. */
    public synchronized double share() {
        return doneNanos / totalNanos;
    }

    /** Adds work that was not known at the start. */
    public synchronized void lengthen(double nanos) {
        totalNanos += nanos;
        if (bar != null) {
            bar.maxHint(seconds(totalNanos));
        }
    }

    /** Takes the bar away while something is printed. It comes back as play goes on. */
    public synchronized void aside(Runnable print) {
        close();
        print.run();
    }

    private static long seconds(double nanos) {
        return (long) Math.ceil(nanos / Nanos.SECOND);
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
