package dev.lagbench.link;

import dev.lagbench.time.Nanos;
import org.jspecify.annotations.Nullable;

/** One transmission by a TCP: a stretch of its stream, which is empty in a bare ack, and what it has of the other's. */
final class Segment extends Packet {
    /** The most that fits in a packet of 1500 bytes. */
    static final int MOST_BYTES = 1460;

    /** What the sender believes of a segment that is not yet acknowledged in order. */
    enum Belief {
        IN_FLIGHT,
        LOST,
        RECEIVED
    }

    final long from;
    final long until;
    /** Every byte of the other stream before this has arrived. */
    final long ack;
    /** The stretches that have arrived beyond a gap, as rising pairs of start and end. Never changed. */
    final long[] sacks;

    /** When the retransmission was sent that has just arrived for nothing, or -NEVER: what a D-SACK tells. */
    long needlessAt = -Nanos.NEVER;

    // The rest is the sender's own note of it.
    long serial;
    boolean retransmission;
    Belief belief = Belief.IN_FLIGHT;

    @Nullable
    Segment next;

    Segment(long from, long until, long ack, long[] sacks) {
        super((int) (until - from));
        this.from = from;
        this.until = until;
        this.ack = ack;
        this.sacks = sacks;
    }
}
