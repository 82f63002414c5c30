package dev.lagbench.node;

/** How netcode with a server keeps its ends in step, which decides the few measurements that suit only some. */
public enum Style {
    /** The client numbers its inputs, and snapshots confirm them. A player whom none reaches has nothing measured. */
    NUMBERED_INPUTS,
    /** The same, where an input's number is the tick that both ends run it on. It adds {@code lead}. */
    SHARED_TICKS,
    /** Commands are requests with answers, and snapshots are optional. One applied twice is counted, and no fault. */
    REQUESTS
}
