package dev.lagbench.cli.console;

import dev.lagbench.game.CodeFailure;
import java.util.concurrent.TimeUnit;

/** The exit statuses, which scripts rely on. */
public final class ExitStatus {
    public static final int PASSED = 0;
    public static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int CRASHED = CodeFailure.EXIT_STATUS;

    private static final int LONGEST_SHUTDOWN_SECONDS = 10;

    private ExitStatus() {}

    /** Ends the JVM, even where a user's Java has added a shutdown hook that never returns. */
    public static void exit(Streams streams, int status) {
        new Thread(() -> haltLater(streams, status), "lagbench-halt").start();
        System.exit(status);
    }

    private static void haltLater(Streams streams, int status) {
        try {
            TimeUnit.SECONDS.sleep(LONGEST_SHUTDOWN_SECONDS);
            streams.err().println("bench: gave up waiting for a shutdown hook of your code");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        Runtime.getRuntime().halt(status);
    }
}
