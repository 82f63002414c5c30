package dev.lagbench.observe;

import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.StarvationCause;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;

/** Follows the snapshots that one client has yet to get, to say why a frame is starved. */
final class SnapshotTrace {
    private static final int MOST_AWAITED = 1024;
    private static final double GAIN = 1.0 / 16;

    private final Pipe down;

    /** When each was sent, from the one after the newest that has come. */
    private final ArrayDeque<Long> awaited = new ArrayDeque<>();

    private double usualTrip = Double.NaN;
    private boolean arrived;

    SnapshotTrace(Pipe down) {
        this.down = down;
    }

    void sent(long time) {
        if (awaited.size() == MOST_AWAITED) {
            // The oldest explains the present frames, and the newest those after the next arrival.
            long oldest = awaited.remove();
            awaited.remove();
            awaited.addFirst(oldest);
        }
        awaited.add(time);
    }

    void arrived(long sentAt, long time) {
        double trip = (double) (time - sentAt);
        // One stall must not make every later snapshot seem early.
        usualTrip = Double.isNaN(usualTrip)
                ? trip
                : usualTrip + (Math.min(trip, 2 * usualTrip + Nanos.MILLI) - usualTrip) * GAIN;
        while (!awaited.isEmpty() && awaited.element() <= sentAt) {
            awaited.remove();
            arrived = true;
        }
    }

    /** Whether a newer one has come since this was last asked. */
    boolean takeArrival() {
        boolean any = arrived;
        arrived = false;
        return any;
    }

    boolean anyArrived() {
        return !Double.isNaN(usualTrip);
    }

    long nextSentAt() {
        return awaited.isEmpty() ? Nanos.NEVER : awaited.element();
    }

    StarvationCause whyStarved(long now) {
        long sentAt = nextSentAt();
        if ((double) (now - sentAt) <= (Double.isNaN(usualTrip) ? 0 : usualTrip)) {
            return StarvationCause.NONE_DUE;
        }
        return down.holds(packet -> packet.sentAt() == sentAt)
                ? StarvationCause.SNAPSHOT_LATE
                : StarvationCause.SNAPSHOT_LOST;
    }
}
