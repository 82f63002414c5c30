package dev.lagbench.scenarios.own;

import dev.lagbench.bridge.Children;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.sim.watchdog.Watchdog;
import dev.lagbench.usercode.UserStack;
import java.util.Arrays;
import java.util.Optional;

/**
 * Nothing can refuse a call of {@code System.exit}, but the thread that made it waits while shutdown hooks run. This
 * one finds that thread, says where it is, and ends the JVM with a status that no one can take for a pass.
 */
final class ExitGuard {
    private static boolean installed;

    private ExitGuard() {}

    static synchronized void install() {
        if (!installed) {
            installed = true;
            Runtime.getRuntime().addShutdownHook(new Thread(null, ExitGuard::check, "lagbench-exit", 0, false));
        }
    }

    private static void check() {
        Thread.getAllStackTraces()
                .forEach((thread, stack) -> exitBy(thread, stack).ifPresent(ExitGuard::fail));
    }

    /** A signal ends the JVM by another way, and the bench or a test runner from a thread that is not watched. */
    private static Optional<CodeFailure> exitBy(Thread thread, StackTraceElement[] stack) {
        boolean exits = Arrays.stream(stack)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
        if (!exits) {
            return Optional.empty();
        }
        CodeFailure failure = new CodeFailure(
                "your code tried to end the process" + UserStack.of(stack).lines());
        boolean users = Arrays.stream(stack).anyMatch(frame -> UserStack.LOADER.equals(frame.getClassLoaderName()));
        return Watchdog.locate(thread, failure).or(() -> users ? Optional.of(failure) : Optional.empty());
    }

    private static void fail(CodeFailure failure) {
        System.err.println("bench: " + String.valueOf(failure.getMessage()).replaceAll("[\\p{Cc}&&[^\\n]]", ""));
        // Halting cuts the other hooks short.
        Children.endAll();
        Runtime.getRuntime().halt(CodeFailure.EXIT_STATUS);
    }
}
