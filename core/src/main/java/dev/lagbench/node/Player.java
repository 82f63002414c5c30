package dev.lagbench.node;

import dev.lagbench.game.State;

/** The netcode on a player's machine: a client or a peer. */
public interface Player {
    void onTick();

    /** The player pressed a command. It has to be resolved exactly once, through {@link PlayerReport}. */
    void onPress(Press press);

    /** The session ended, or the player rejoined. */
    default void onSession(boolean connected) {}

    /** The state that the player sees now. */
    State state();

    /** The tick on which a press would run, for a script that waits until one is allowed; negative if none can. */
    long nextCommandTick();

    /** Whether it holds back a message that could change a count. A run does not settle until that has left. */
    default boolean busy() {
        return false;
    }
}
