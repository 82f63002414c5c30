package dev.lagbench.cli;

import dev.lagbench.game.CodeFailure;

/** The exit statuses, which scripts rely on. */
final class Exit {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int CRASHED = CodeFailure.EXIT_STATUS;

    private Exit() {}
}
