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

    /** The presses that it asks the server to run. */
    default List<Press> requests() {
        return List.of();
    }

    /** The presses whose verdicts it carries. */
    default List<Press> verdicts() {
        return List.of();
    }
}
