package dev.lagbench.cli;

/** The exit statuses, which scripts rely on. */
final class Exit {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int CRASHED = 3;

    private Exit() {}
}
