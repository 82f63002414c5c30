package dev.lagbench.link.tcp;

import dev.lagbench.link.config.Transport;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.settings.Nanos;
import org.jspecify.annotations.Nullable;

/** One transmission by a TCP: a stretch of its stream, which is empty in a bare ack, and what it has of the other's. */
final class Segment extends Packet {
    /** The most that fits in a packet of 1500 bytes. */
    static final int MOST_BYTES = 1500 - Transport.TCP.headerBytes;

    static final long[] NO_SACKS = {};

    /** What the sender believes of a segment that is not yet acknowledged in order. */
    enum Belief {
        IN_FLIGHT,
        LOST,
        RECEIVED
    }

    long from;
    long until;
    /** Every byte of the other stream before this has arrived. */
    long ack;
    /** The stretches that have arrived beyond a gap, as rising pairs of start and end. The array is never changed. */
    long[] sacks = NO_SACKS;

    /** When the retransmission was sent that has just arrived for nothing, or -NEVER: what a D-SACK tells. */
    long needlessAt = -Nanos.NEVER;

    /** When the segment was sent that prompted this ack: what the timestamp option echoes (RFC 7323). */
    long echo;

    // The rest is the sender's own note of it.
    long serial;
    boolean retransmission;
    boolean unacknowledged;
    Belief belief = Belief.IN_FLIGHT;

    @Nullable
    Segment next;

    Segment() {
        super(0);
    }

    /** Whether neither the link nor the sender's scoreboard has any more use for it. */
    boolean spent() {
        return !onItsWay() && !unacknowledged;
    }

    /** Makes it a first transmission of this stretch. */
    void cover(long start, long end) {
        resize((int) (end - start));
        from = start;
        until = end;
        unacknowledged = end > start;
        retransmission = false;
        belief = Belief.IN_FLIGHT;
    }
}
