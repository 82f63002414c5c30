package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Stretch;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A few seconds of one player's play. */
public final class Chunk {
    static final long LENGTH = 5 * Nanos.SECOND;

    /** From 0. */
    public final int player;

    public final long start;
    final List<MessageRecord> up = new ArrayList<>();
    final List<MessageRecord> down = new ArrayList<>();
    final Set<Stretch.Hitch> hitches = new LinkedHashSet<>();
    final List<Stretch.Trip> lostSegments = new ArrayList<>();
    final List<Supplier<Stretch.Sample>> samples = new ArrayList<>();
    public final List<Evidence> episodes = new ArrayList<>();
    long end;
    public double score;

    Chunk(int player, long start) {
        this.player = player;
        this.start = start;
        this.end = start + LENGTH;
    }

    public boolean follows(Chunk other) {
        return player == other.player && start == other.end;
    }

    /** Whether the fate of each message is known. A stream delivers in order, so the last ones decide. */
    boolean settled() {
        return (up.isEmpty() || up.get(up.size() - 1).known())
                && (down.isEmpty() || down.get(down.size() - 1).known());
    }

    /** The chunks have to follow one another. */
    public static Stretch join(List<Chunk> chunks) {
        List<Stretch.Trip> trips = new ArrayList<>();
        Set<Stretch.Hitch> hitches = new LinkedHashSet<>();
        List<Stretch.Sample> samples = new ArrayList<>();
        List<Stretch.Mark> marks = new ArrayList<>();
        for (Chunk chunk : chunks) {
            addTrips(trips, chunk.up, true);
            addTrips(trips, chunk.down, false);
            hitches.addAll(chunk.hitches);
            trips.addAll(chunk.lostSegments);
            chunk.samples.forEach(sample -> samples.add(sample.get()));
            chunk.episodes.forEach(evidence -> marks.addAll(evidence.marks()));
        }
        trips.sort(Comparator.comparingLong(Stretch.Trip::sentAt));
        marks.sort(Comparator.comparingLong(Stretch.Mark::at));
        return new Stretch(
                chunks.get(0).player + 1,
                chunks.get(0).start,
                chunks.get(chunks.size() - 1).end,
                trips,
                hitches.stream()
                        .sorted(Comparator.comparingLong(Stretch.Hitch::start))
                        .toList(),
                samples,
                marks,
                List.of());
    }

    private static void addTrips(List<Stretch.Trip> trips, List<MessageRecord> flights, boolean up) {
        for (MessageRecord flight : flights) {
            if (flight.known()) {
                trips.add(new Stretch.Trip(up, flight.sentAt, flight.arrives() ? flight.trip() : Stretch.LOST));
            }
        }
    }
}
