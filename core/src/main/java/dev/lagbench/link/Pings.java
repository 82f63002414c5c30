package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.Wire;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;

/** Pings a network whose packets keep their order, with no game on it. */
public final class Pings {
    /** As ping's own, with headers. */
    private static final int BYTES = 84;

    private Pings() {}

    /** The round trips that came back, shortest first. */
    public static long[] roundTrips(Network network, int count, long intervalNanos, long seed) {
        return Arrays.stream(inOrder(network, count, intervalNanos, seed))
                .filter(trip -> trip != RecordedDelays.LOST)
                .sorted()
                .toArray();
    }

    /** Each ping's round trip, or {@link RecordedDelays#LOST}, in the order of sending. */
    public static long[] inOrder(Network network, int count, long intervalNanos, long seed) {
        long end = count * intervalNanos + Nanos.DAY;
        LinkTimeline none = LinkTimeline.none(end, end);
        Wire up = new Wire(network, Direction.UP, none, Chance.of(seed, 1), fault -> {});
        Wire down = new Wire(network, Direction.DOWN, none, Chance.of(seed, 1), fault -> {});
        long[] trips = new long[count];
        for (int i = 0; i < count; i++) {
            long there = up.carry(i * intervalNanos, BYTES).arrivesAt();
            long back = there == Nanos.NEVER ? there : down.carry(there, BYTES).arrivesAt();
            trips[i] = back == Nanos.NEVER ? RecordedDelays.LOST : back - i * intervalNanos;
        }
        return trips;
    }
}
