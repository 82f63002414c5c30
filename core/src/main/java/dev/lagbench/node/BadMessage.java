package dev.lagbench.node;

/** The protocol errors that a timeline's {@code bad_message} can cause. */
public enum BadMessage {
    INVALID_INPUT,
    IMPOSSIBLE_SEQUENCE,
    STALE_SNAPSHOT,
    TICK_JUMP,
    HISTORY_EXHAUSTED,
    INCOMPATIBLE_VERSION
}
