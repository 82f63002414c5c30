package dev.lagbench.link;

/** The stage of a link that lost a packet. */
public enum Loss {
    /** The {@code loss} setting. */
    RANDOM,
    /** It would have arrived during an outage. */
    OUTAGE,
    /** The receiver was frozen, and its socket was full. */
    BACKLOG
}
