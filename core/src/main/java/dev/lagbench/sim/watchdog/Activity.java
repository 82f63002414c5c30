package dev.lagbench.sim.watchdog;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import dev.lagbench.usercode.UserStack;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One piece of a thread's work, and how long the {@link Watchdog} has seen it stand still. */
public final class Activity {
    /** One tick of the server steps every player, with the clock standing still. */
    private static final long NANOS_PER_PLAYER = 10 * Nanos.MILLI;

    /** A run that is being played. */
    public record Play(Scenario scenario, int run, Clock clock) {}

    private final @Nullable Play play;
    private final boolean initialising;
    private final String note;

    // The watchdog's.
    private long seenAt = Long.MIN_VALUE;
    private long seenCpuNanos = -1;
    private long stillNanos;

    Activity(@Nullable Play play, boolean initialising, String note) {
        this.note = note;
        this.play = play;
        this.initialising = initialising;
    }

    /** One round of the watchdog. A stack is read only where the clock has stood still since the last. */
    Optional<CodeFailure> hang(Thread thread, Supplier<Duration> patience) {
        // This read races with the run. A stale time can only be one that is about to change.
        long now = play == null ? 0 : play.clock.now();
        if (now != seenAt) {
            seenAt = now;
            return moved();
        }
        StackTraceElement[] frames = thread.getStackTrace();
        UserStack stack = UserStack.of(frames);
        boolean users = initialising || !stack.isEmpty();
        if (!users) {
            return play == null ? moved() : Optional.empty();
        }
        stillNanos += spent(thread, frames.length > 0 && frames[0].isNativeMethod(), stack);
        long allowed = patience.get().toNanos() + (play == null ? 0 : play.scenario.players() * NANOS_PER_PLAYER);
        if (stillNanos < allowed || debugging()) {
            return Optional.empty();
        }
        return Optional.of(locate(new CodeFailure("your code hung for " + allowed / Nanos.SECOND + "s ("
                + Watchdog.PATIENCE_VARIABLE + " sets how long to wait)" + stack.lines())));
    }

    private Optional<CodeFailure> moved() {
        stillNanos = 0;
        seenCpuNanos = -1;
        return Optional.empty();
    }

    /**
     * A thread that computes is charged only for the processor time that it got, so that a busy machine stops no honest
     * run. One that waits is charged in full, unless it waits inside the bench, as for a child with a limit of its own.
     */
    private long spent(Thread thread, boolean inNativeCode, UserStack stack) {
        long cpuNanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        long used = seenCpuNanos < 0 ? 0 : cpuNanos - seenCpuNanos;
        seenCpuNanos = cpuNanos;
        // A thread that waits for input counts as runnable.
        boolean waits =
                inNativeCode ? used < Watchdog.ROUND.toNanos() / 100 : thread.getState() != Thread.State.RUNNABLE;
        return waits && (initialising || stack.endsInUserCode()) ? Watchdog.ROUND.toNanos() : Math.max(0, used);
    }

    /** A breakpoint looks like a hang. */
    private static boolean debugging() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(argument -> argument.startsWith("-agentlib:jdwp") || argument.startsWith("-Xrunjdwp"));
    }

    CodeFailure locate(CodeFailure failure) {
        CodeFailure noted = new CodeFailure(failure.what() + note);
        return play == null ? noted : noted.in(play.scenario.name(), play.run, play.clock.now());
    }
}
