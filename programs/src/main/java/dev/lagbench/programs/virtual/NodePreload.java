package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;

/** Puts a Node program on the virtual clock. */
public final class NodePreload implements Preload {
    @Override
    public void prepare(ProcessBuilder builder) {
        throw new CodeFailure("this build has no preload for Node. Use 'clock: real'.");
    }
}
