package dev.lagbench.programs.virtual;

import java.io.IOException;

/** What is loaded into a program to put it on the virtual clock. */
public interface Preload {
    /**
     * Changes the command and its environment so that the program starts with it loaded. Throws {@link CodeFailure},
     * with the reason and the way out, where it cannot be.
     */
    void prepare(ProcessBuilder builder) throws IOException;

    /** Without them, the program takes its steps over TCP on loopback. */
    default boolean hasUnixSockets() {
        return true;
    }
}
