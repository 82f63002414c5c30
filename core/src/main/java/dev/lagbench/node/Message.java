package dev.lagbench.node;

import java.util.List;

/**
 * What one end sends to another. It must not change once sent. It says what it carries, so that a timeout or a
 * correction can be traced to the fate of the packets concerned.
 */
public interface Message {
    /** The size of the payload. */
    int bytes();

    /** The number of the first input that it carries. */
    default long firstInput() {
        return 0;
    }

    /** How many consecutive inputs it carries. */
    default int inputCount() {
        return 0;
    }

    /** Whether a message of the server's has the other players in it, so that a starved frame can be traced to it. */
    default boolean carriesPlayers() {
        return true;
    }

    /** The presses that it asks the server to run. */
    default List<Press> requests() {
        return List.of();
    }

    /** The presses whose verdicts it carries. */
    default List<Press> verdicts() {
        return List.of();
    }
}
