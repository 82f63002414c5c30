package dev.lagbench.node;

/** The server of a netcode model. */
public interface Server {
    void onTick();

    void onMessage(int player, Message message);

    /** The player's session ended, or they rejoined. */
    default void onSession(int player, boolean connected) {}

    /** One of the model's own timeline events began or ended for a player. */
    default void onEvent(int player, String event, boolean active) {}

    /** As {@link Client#onBadMessage}. */
    default void onBadMessage(int player, BadMessage kind) {}

    /** Whether the server still owes work that could change a count. A run does not settle until it is done. */
    default boolean busy() {
        return false;
    }
}
