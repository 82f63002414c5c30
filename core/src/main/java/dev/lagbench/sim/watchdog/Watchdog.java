package dev.lagbench.sim.watchdog;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.settings.BadValue;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives up on work in which a user's Java does not return. Java cannot stop a thread, so the work runs on one of its
 * own, which can be left behind, and the caller watches it and every thread that it starts. The watched threads do
 * nothing for this while they play: it is their virtual clocks that show progress.
 */
public final class Watchdog {
    public static final String PATIENCE_VARIABLE = "LAGBENCH_WAIT_SECONDS";

    /** Time is counted in rounds, so that a suspended bench does not take the pause for a hang. */
    static final Duration ROUND = Duration.ofMillis(100);

    private static final InheritableThreadLocal<Watchdog> OWN = new InheritableThreadLocal<>();
    private static final InheritableThreadLocal<String> NOTE = new InheritableThreadLocal<>();
    private static final Map<Thread, Watch> WATCHES = new ConcurrentHashMap<>();

    private record Watch(Watchdog by, Activity activity) {}

    private final CompletableFuture<?> result;

    private Watchdog(CompletableFuture<?> result) {
        this.result = result;
    }

    /** How long a user's code may take over one answer, in any language. Throws {@link BadValue}. */
    public static Duration patience() {
        String seconds = System.getenv().getOrDefault(PATIENCE_VARIABLE, "10");
        if (!seconds.matches("[1-9]\\d{0,8}")) {
            throw new BadValue(PATIENCE_VARIABLE + " is '" + seconds + "'; expected a whole number from 1");
        }
        return Duration.ofSeconds(Long.parseLong(seconds));
    }

    /** Gives what the work gives, and throws what it throws, or a {@link CodeFailure} where it hangs. */
    public static <T> T watch(Supplier<T> work) {
        return watch(work, Watchdog::patience);
    }

    /** {@code patience} is asked only once a user's code has been seen. */
    public static <T> T watch(Supplier<T> work, Supplier<Duration> patience) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Watchdog watchdog = new Watchdog(result);
        Thread worker = new Thread(() -> watchdog.perform(work, result), "lagbench");
        worker.setDaemon(true);
        worker.start();
        try {
            return watchdog.await(result, patience);
        } catch (ExecutionException failed) {
            throw CodeFailure.of(failed.getCause() == null ? failed : failed.getCause(), Watchdog.class);
        } catch (InterruptedException interrupted) {
            worker.interrupt();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while runs were playing", interrupted);
        } finally {
            result.cancel(false);
            WATCHES.values().removeIf(watch -> watch.by.equals(watchdog));
        }
    }

    private <T> void perform(Supplier<T> work, CompletableFuture<T> into) {
        OWN.set(this);
        progressed();
        try {
            into.complete(work.get());
        } catch (Throwable thrown) {
            into.completeExceptionally(thrown);
        }
    }

    private <T> T await(CompletableFuture<T> awaited, Supplier<Duration> patience)
            throws ExecutionException, InterruptedException {
        while (true) {
            try {
                return awaited.get(ROUND.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException notYet) {
                WATCHES.keySet().removeIf(thread -> !thread.isAlive());
                WATCHES.forEach((thread, watch) -> {
                    if (watch.by.equals(this)) {
                        watch.activity.hang(thread, patience).ifPresent(awaited::completeExceptionally);
                    }
                });
            }
        }
    }

    /** Adds a line to what is said of a hang or an exit during some work. */
    public static <T> T noting(String line, Supplier<T> work) {
        NOTE.set("\n" + line);
        try {
            return work.get();
        } finally {
            NOTE.remove();
        }
    }

    /** This thread has finished one piece of work, or begins the next, outside any run. */
    public static void progressed() {
        begin(null, false);
    }

    /** This thread is about to initialise a user's class, where it can wait with none of their lines on its stack. */
    public static void initialising() {
        begin(null, true);
    }

    public static void playing(Activity.Play play) {
        begin(play, false);
    }

    private static void begin(Activity.@Nullable Play play, boolean initialising) {
        Watchdog own = OWN.get();
        if (own != null && !own.result.isDone()) {
            WATCHES.put(
                    Thread.currentThread(),
                    new Watch(own, new Activity(play, initialising, Objects.requireNonNullElse(NOTE.get(), ""))));
        }
    }

    /** A failure that says where a watched thread has got to; empty for any other thread. */
    public static Optional<CodeFailure> locate(Thread thread, CodeFailure failure) {
        return Optional.ofNullable(WATCHES.get(thread)).map(watch -> watch.activity.locate(failure));
    }

    /** Ends the work of a thread that is known to be stuck for good. */
    public static void abandon(Thread thread, CodeFailure failure) {
        Watch watch = WATCHES.get(thread);
        if (watch != null) {
            watch.by.result.completeExceptionally(watch.activity.locate(failure));
        }
    }
}
