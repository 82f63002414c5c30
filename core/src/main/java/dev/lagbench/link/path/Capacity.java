package dev.lagbench.link.path;

/** How fast a bottleneck passes packets, one at a time. */
interface Capacity {
    /** When a packet is through whose turn comes at this time. Times must not fall from call to call. */
    long finish(long start, int bytes);

    static Capacity steady(double bitsPerSecond) {
        double nanosPerByte = 8e9 / bitsPerSecond;
        return (start, bytes) -> start + Math.round(bytes * nanosPerByte);
    }
}
