package dev.lagbench.programs.proxy;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Wakes a selector at an exact time, since a selector's own timeout is in whole milliseconds. */
final class Alarm implements AutoCloseable {
    private record Deadline(long nanoTime) {}

    private final AtomicReference<@Nullable Deadline> deadline = new AtomicReference<>();
    private final Thread thread = new Thread(this::run, "proxy alarm");
    private final Runnable ring;
    private volatile boolean closed;

    Alarm(Runnable ring) {
        this.ring = ring;
        thread.setDaemon(true);
        thread.start();
    }

    /** If it is already set to ring sooner, that stands. */
    void ringIn(long nanos) {
        long at = System.nanoTime() + nanos;
        Deadline set = deadline.get();
        // The same deadline, worked out again, differs by a little and is not worth waking the thread for.
        if (set == null || set.nanoTime - at > 10_000) {
            deadline.set(new Deadline(at));
            LockSupport.unpark(thread);
        }
    }

    private void run() {
        while (!closed) {
            Deadline set = deadline.get();
            if (set == null) {
                LockSupport.park();
            } else if (set.nanoTime - System.nanoTime() > 0) {
                LockSupport.parkNanos(set.nanoTime - System.nanoTime());
            } else if (deadline.compareAndSet(set, null)) {
                ring.run();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        Threads.join(thread);
    }
}
