package dev.lagbench.link.tcp;

import dev.lagbench.settings.Nanos;
import java.util.Arrays;

/**
 * What one end of a TCP connection has received, and when it owes an ack. As on Linux, the ack of a small segment
 * waits for data to ride on only while the end has been answering promptly, and a second segment of any size is
 * acknowledged once it is read.
 */
final class TcpReceiver {
    private static final long ACK_DELAY = 40 * Nanos.MILLI;
    private static final int SEGMENTS_KEPT = 16;

    /** Segments are used again in turn, which is cheaper than making new ones. */
    private final Segment[] kept = new Segment[SEGMENTS_KEPT];

    private int turn;

    private long inOrder;
    private long[] sacks = Segment.NO_SACKS;
    private long acknowledged;
    private long echo = -Nanos.NEVER;
    private long ackDue = Nanos.NEVER;
    private long receivedAt = -Nanos.NEVER;
    private long needlessAt = -Nanos.NEVER;
    private boolean conversing;
    private boolean urgent;
    private boolean dueOnRead;

    /** One that has the same bytes, and can be given more without changing this. */
    TcpReceiver copy() {
        TcpReceiver copy = new TcpReceiver();
        copy.inOrder = inOrder;
        copy.sacks = sacks;
        return copy;
    }

    /** Every byte before this has arrived. */
    long inOrder() {
        return inOrder;
    }

    long ackDue() {
        return ackDue;
    }

    /** Whether an ack is owed that must not wait. */
    boolean urgent() {
        return urgent;
    }

    /** Whether an ack is owed once the program has read what is there. Linux acknowledges small segments then. */
    boolean dueOnRead() {
        return dueOnRead;
    }

    /** Takes a segment that has data. */
    void take(Segment segment, long now) {
        receivedAt = now;
        if (segment.from <= acknowledged) {
            echo = Math.max(echo, segment.sentAt());
        }
        if (segment.retransmission && has(segment)) {
            needlessAt = segment.sentAt();
        }
        if (segment.from != inOrder || sacks.length > 0) {
            merge(segment.from, segment.until);
            urgent = true;
            return;
        }
        inOrder = segment.until;
        urgent = inOrder - acknowledged > Segment.MOST_BYTES;
        dueOnRead = ackDue != Nanos.NEVER || (!conversing && segment.payloadBytes() < Segment.MOST_BYTES);
        ackDue = Math.min(ackDue, now + ACK_DELAY);
    }

    private boolean has(Segment segment) {
        for (int i = 0; i < sacks.length && sacks[i] <= segment.from; i += 2) {
            if (segment.until <= sacks[i + 1]) {
                return true;
            }
        }
        return segment.until <= inOrder;
    }

    /** Makes a new array, since the acks that are on their way share the old one. */
    private void merge(long from, long until) {
        int below = 0;
        while (below < sacks.length && sacks[below + 1] < from) {
            below += 2;
        }
        long start = from;
        long end = until;
        int above = below;
        for (; above < sacks.length && sacks[above] <= end; above += 2) {
            start = Math.min(start, sacks[above]);
            end = Math.max(end, sacks[above + 1]);
        }
        if (start <= inOrder) {
            inOrder = Math.max(inOrder, end);
            sacks = above == sacks.length ? Segment.NO_SACKS : Arrays.copyOfRange(sacks, above, sacks.length);
            return;
        }
        long[] merged = Arrays.copyOf(sacks, below + 2 + sacks.length - above);
        merged[below] = start;
        merged[below + 1] = end;
        System.arraycopy(sacks, above, merged, below + 2, sacks.length - above);
        sacks = merged;
    }

    /** The end sends new data now. */
    void answering(long now) {
        conversing |= now - receivedAt < ACK_DELAY;
    }

    /** An ack has waited in vain. */
    void fellSilent() {
        conversing = false;
    }

    /** A segment for this end to send, which carries whatever ack is owed. */
    Segment stamp(long from, long until) {
        acknowledged = inOrder;
        ackDue = Nanos.NEVER;
        urgent = false;
        dueOnRead = false;
        int slot = turn++ & (SEGMENTS_KEPT - 1);
        if (kept[slot] == null || !kept[slot].spent()) {
            kept[slot] = new Segment();
        }
        Segment segment = kept[slot];
        segment.cover(from, until);
        segment.ack = inOrder;
        segment.echo = echo;
        segment.sacks = sacks;
        segment.needlessAt = needlessAt;
        needlessAt = -Nanos.NEVER;
        return segment;
    }
}
