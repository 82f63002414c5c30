package dev.lagbench.cli.proxy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.ToIntFunction;

/** Turns Ctrl-C and SIGTERM into a request to stop, for work that has something to finish first. */
public final class StopSignal {
    private StopSignal() {}

    /** Gives the work's exit status. A signal opens the latch, and ends the process with that status once it is known. */
    public static int during(ToIntFunction<CountDownLatch> work) {
        CountDownLatch stop = new CountDownLatch(1);
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Thread hook = new Thread(
                () -> {
                    stop.countDown();
                    Runtime.getRuntime().halt(status.join());
                },
                "lagbench-stop");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            status.complete(work.applyAsInt(stop));
            return status.join();
        } finally {
            status.cancel(false);
            remove(hook);
        }
    }

    private static void remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException expected) {
            // The hook is already running.
        }
    }
}
