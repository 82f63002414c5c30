package dev.lagbench.link.trace;

import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;

/** Finds the worst stretches among samples that come in order: by their delay above the median, summed over time. */
final class EpisodeFinder {
    private static final long LEAST_EXCESS = 30 * Nanos.MILLI;
    private static final long JOINED_WITHIN = 500 * Nanos.MILLI;
    /** An outage weighs as much as this delay. */
    private static final long LOSS_WEIGHT = Nanos.SECOND;

    private record Weighed(Recording.Episode episode, double weight) {}

    private final long median;
    private final List<Weighed> worst = new ArrayList<>();
    private long from;
    private long until;
    private long peak;
    private int lost;
    private double weight;
    private long highest = -1;
    private long highestAt;

    EpisodeFinder(long medianNanos) {
        median = medianNanos;
    }

    /** Takes a sample, whose round trip is negative if it was lost. */
    void add(long at, long end, long roundTrip) {
        if (roundTrip > highest) {
            highest = roundTrip;
            highestAt = at;
        }
        if (roundTrip >= 0 && roundTrip - median <= Math.max(median / 2, LEAST_EXCESS)) {
            return;
        }
        if (at - until > JOINED_WITHIN) {
            close();
        }
        if (weight == 0) {
            from = at;
        }
        until = end;
        peak = Math.max(peak, roundTrip);
        lost += roundTrip < 0 ? 1 : 0;
        weight += (double) Math.max(1, end - at) * (double) (roundTrip < 0 ? LOSS_WEIGHT : roundTrip - median);
    }

    /** Ends the stretch that is open, if any. */
    void close() {
        if (weight > 0) {
            int place = worst.size();
            while (place > 0 && worst.get(place - 1).weight() < weight) {
                place--;
            }
            worst.add(place, new Weighed(new Recording.Episode(from, until - from, peak, lost), weight));
            if (worst.size() > Recording.WORST) {
                worst.remove(Recording.WORST);
            }
        }
        peak = 0;
        lost = 0;
        weight = 0;
    }

    List<Recording.Episode> worst() {
        return worst.stream().map(Weighed::episode).toList();
    }

    long worstAt() {
        return worst.isEmpty() ? highestAt : worst.get(0).episode().atNanos();
    }
}
