package dev.lagbench.cli.commands;

import dev.lagbench.analysis.hunt.Hunt;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Shows how much of a hunt's budget has gone, and keeps each better find in case the hunt is cut short. */
final class HuntProgress implements Hunt.Watcher, AutoCloseable {
    /** Saves an outcome, and says where. */
    interface Keeper {
        Path keep(HuntResult soFar) throws IOException;
    }

    private final Streams streams;
    private final Keeper keeper;
    private final boolean timed;
    private final Progress bar;
    private long lastNanos = System.nanoTime();
    private boolean announced;

    HuntProgress(Streams streams, long trials, long nanos, Keeper keeper) {
        this.streams = streams;
        this.keeper = keeper;
        this.timed = trials == Long.MAX_VALUE;
        this.bar = timed
                ? Progress.counting(streams, "Hunting", nanos / Nanos.SECOND, "s")
                : Progress.counting(streams, "Hunting", trials, " trials");
    }

    @Override
    public synchronized void tried() {
        long now = System.nanoTime();
        bar.advance(timed ? now - lastNanos : Nanos.SECOND);
        lastNanos = now;
    }

    @Override
    public void found(HuntResult soFar) {
        try {
            Path file = keeper.keep(soFar);
            if (streams.progress() && !announced) {
                announced = true;
                bar.aside(() -> streams.err()
                        .println("Shrinking a find. The best so far is kept in " + Terminal.safe(file.toString())));
            }
        } catch (IOException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    @Override
    public void close() {
        bar.close();
    }
}
