package dev.lagbench.node;

import dev.lagbench.game.State;

/** The client of a netcode model. */
public interface Client {
    void onTick();

    void onMessage(Message message);

    /** The player pressed a command. It has to be resolved exactly once, through {@link ClientReport}. */
    void onPress(Press press);

    /** The session ended, or the player rejoined. */
    void onSession(boolean connected);

    /** The state that the player sees now. */
    State state();

    /** The tick on which a press would run, for a script that waits until one is allowed; negative if none can. */
    long nextCommandTick();

    /** Whether the client holds back a message that could change a count. A run does not settle until it has left. */
    default boolean busy() {
        return false;
    }
}
