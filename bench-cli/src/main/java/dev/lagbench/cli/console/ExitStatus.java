package dev.lagbench.cli.console;

import dev.lagbench.game.CodeFailure;

/** The exit statuses, which scripts rely on. */
public final class ExitStatus {
    public static final int PASSED = 0;
    public static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int CRASHED = CodeFailure.EXIT_STATUS;

    private ExitStatus() {}
}
