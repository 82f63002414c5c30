package dev.lagbench.link.trace;

import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The moments at which a link could carry a packet, as a Mahimahi trace lists them. */
public final class RecordedCapacity implements Recording {
    /** What may cross at each moment. */
    public static final int BYTES_EACH = 1500;

    private static final long NOTABLE_GAP = 200 * Nanos.MILLI;

    private final long[] moments;
    private final List<Episode> episodes;
    private final long worstAt;

    /** Takes over the moments, in nanoseconds and in order. The last is the length of the loop, and above zero. */
    public RecordedCapacity(long[] moments) {
        this.moments = moments;
        List<Episode> gaps = new ArrayList<>();
        long longest = 0;
        long longestAt = 0;
        for (int i = 0; i < moments.length; i++) {
            long from = i == 0 ? 0 : moments[i - 1];
            long gap = moments[i] - from;
            if (gap > NOTABLE_GAP) {
                gaps.add(new Episode(from, gap, 0, 0));
            }
            if (gap > longest) {
                longest = gap;
                longestAt = from;
            }
        }
        worstAt = longestAt;
        episodes = gaps.stream()
                .sorted(Comparator.comparingLong(Episode::lengthNanos).reversed())
                .limit(WORST)
                .toList();
    }

    @Override
    public long lengthNanos() {
        return moments[moments.length - 1];
    }

    @Override
    public List<Episode> episodes() {
        return episodes;
    }

    @Override
    public long worstAtNanos() {
        return worstAt;
    }

    public double meanBitsPerSecond() {
        return 8.0 * BYTES_EACH * moments.length * Nanos.SECOND / (double) lengthNanos();
    }

    /** The number of the first moment at or after a time, both counted on through the loops. */
    long firstFrom(long time) {
        // A loop's last moment falls on the start of the next.
        long loops = Math.max(0, time - 1) / lengthNanos();
        return loops * moments.length + RecordedDelays.countUpTo(moments, time - loops * lengthNanos() - 1);
    }

    /** The time of the moment with that number. */
    long timeOf(long number) {
        return number / moments.length * lengthNanos() + moments[(int) (number % moments.length)];
    }
}
