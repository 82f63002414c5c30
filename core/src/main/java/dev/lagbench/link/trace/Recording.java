package dev.lagbench.link.trace;

import java.util.List;

/** What a real link did over time. It loops. Immutable, so any number of links can share one. */
public sealed interface Recording permits RecordedDelays, RecordedCapacity {
    /**
     * A bad stretch.
     *
     * @param peakNanos its longest round trip, or 0 where it has none
     * @param lost how many samples it lost
     */
    record Episode(long atNanos, long lengthNanos, long peakNanos, int lost) {}

    /** How many episodes a recording keeps. */
    int WORST = 5;

    long lengthNanos();

    /** The worst stretches, worst first; none for a calm recording. */
    List<Episode> episodes();

    /** When the worst stretch begins, however mild. */
    long worstAtNanos();
}
