package dev.lagbench.measure;

import java.util.Locale;

/** What had become of the snapshot that a starved frame lacked. */
public enum StarvationCause {
    SNAPSHOT_LOST("The next snapshot was lost."),
    SNAPSHOT_LATE("The next snapshot was taking longer than usual."),
    NONE_DUE("None was due yet: the delay is shorter than the gap between snapshots, or the server had stopped."),
    NOT_DRAWN("The client's view had nobody in it, or stood still though it did not call itself starved.");

    private final String help;

    StarvationCause(String help) {
        this.help = help;
    }

    public Metric.Counter counter() {
        return Metrics.STARVED.part(name().toLowerCase(Locale.ROOT), help);
    }
}
