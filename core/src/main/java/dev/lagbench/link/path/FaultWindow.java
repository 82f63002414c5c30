package dev.lagbench.link.path;

/** A stretch of time in which a link lost or held packets. It holds its start but not its end. */
public record FaultWindow(Kind kind, long start, long end) {
    /** What the link was doing. */
    public enum Kind {
        BURST,
        STALL,
        OUTAGE
    }
}
