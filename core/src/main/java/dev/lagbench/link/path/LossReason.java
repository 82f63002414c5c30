package dev.lagbench.link.path;

/** The stage of a link that lost a packet. */
public enum LossReason {
    /** The {@code loss} setting, which struck it alone. */
    RANDOM,
    /** The {@code loss} setting, which struck one of its fragments. */
    FRAGMENT,
    /** It was sent during a burst of {@code loss}. */
    BURST,
    /** The bottleneck's queue was full. */
    QUEUE,
    /** A chain of netem's, {@code gemodel} or {@code state}, lost it. */
    CHAIN,
    /** As many packets as {@code limit} allows were on their way. */
    LIMIT,
    /** It arrived damaged, and its checksum failed. */
    CORRUPT,
    /** It would have arrived during an outage. */
    OUTAGE,
    /** The receiver was frozen, and its socket was full. */
    BACKLOG,
    /** A TCP stream held all the unread bytes that it can, so the message was never written. */
    SEND_BUFFER
}
