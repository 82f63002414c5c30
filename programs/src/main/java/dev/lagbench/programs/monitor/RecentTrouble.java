package dev.lagbench.programs.monitor;

import dev.lagbench.results.Meter;
import dev.lagbench.settings.Nanos;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Follows which {@link Trouble} one player has just met, and how much of play each covers. Times never fall. */
final class RecentTrouble {
    /** Beyond a round trip, this is how long a game may take to notice. */
    private static final long AFTERMATH = 500 * Nanos.MILLI;

    /** One stretch of trouble. */
    record Met(Trouble trouble, long start, long end) {}

    private final long aftermath;
    private final long playEnd;
    private final Map<Trouble, Met> latest = new EnumMap<>(Trouble.class);
    private final Map<Trouble, Long> covered = new EnumMap<>(Trouble.class);
    private long countedUntil;

    RecentTrouble(long roundTripNanos, long playEnd) {
        this.aftermath = roundTripNanos + AFTERMATH;
        this.playEnd = playEnd;
    }

    void met(Met met, long now) {
        countUntil(now);
        latest.merge(met.trouble(), met, (earlier, later) -> later.end() >= earlier.end() ? later : earlier);
    }

    Optional<Met> at(long time) {
        return latest.values().stream()
                .filter(met -> time < met.end() + aftermath)
                .findFirst();
    }

    private void countUntil(long now) {
        long until = Math.min(now, playEnd);
        while (countedUntil < until) {
            Optional<Met> present = at(countedUntil);
            long next =
                    Math.min(until, present.map(met -> met.end() + aftermath).orElse(until));
            covered.merge(present.map(Met::trouble).orElse(Trouble.NOTHING), next - countedUntil, Long::sum);
            countedUntil = next;
        }
    }

    void finish(Meter meter) {
        countUntil(playEnd);
        long sum = 0;
        for (Trouble trouble : Trouble.values()) {
            // The running total is what is rounded, so that the parts add up to it.
            long before = Math.round((double) sum / Nanos.MILLI);
            sum += covered.getOrDefault(trouble, 0L);
            meter.of(trouble.time()).add(Math.round((double) sum / Nanos.MILLI) - before);
        }
    }
}
