package dev.lagbench.observe;

import java.util.Arrays;

/** The checksums of the frames that peers have confirmed lately, to check that all of them agree. */
final class Checksums {
    private static final int KEPT = 4096;

    private final long[] frames = new long[KEPT];
    private final long[] checksums = new long[KEPT];

    Checksums() {
        Arrays.fill(frames, -1);
    }

    /** Whether this agrees with what the first peer to confirm the frame had. */
    boolean agrees(long frame, long checksum) {
        int slot = (int) frame & (KEPT - 1);
        if (frames[slot] < frame) {
            frames[slot] = frame;
            checksums[slot] = checksum;
        }
        return frames[slot] != frame || checksums[slot] == checksum;
    }
}
