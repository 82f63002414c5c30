package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;

/** Puts a program that uses glibc on the virtual clock. */
public final class NativePreload implements Preload {
    @Override
    public void prepare(ProcessBuilder builder) {
        throw new CodeFailure("this build has no native preload. Use 'clock: real'.");
    }
}
