package dev.lagbench.reports.document;

/** What Lagbench says of itself in the files that it writes. */
public final class WrittenBy {
    /** The version of Lagbench, which a test holds equal to the build's. */
    public static final String VERSION = "0.1.0";

    /** Near the top of a suite's files, to tell each from a user's file of the same name. */
    public static final String MARK = "Written by Lagbench, which replaces it at each run";

    private WrittenBy() {}
}
