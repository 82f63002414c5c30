package dev.lagbench.link.tcp;

import dev.lagbench.link.tcp.Segment.Belief;
import dev.lagbench.settings.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * A TCP sender's unacknowledged segments in the order of the stream, and which of them it takes for lost, by RACK
 * (RFC 8985). An ack costs one step for each segment that it covers, or for each outstanding one while there is a gap.
 */
final class Scoreboard {
    private final RttEstimator roundTrip;
    private final ReorderingWindow reordering;
    private @Nullable Segment first;
    private @Nullable Segment last;
    private int outstanding;
    private int lost;
    private int received;
    private long serials;

    // Of the segments that are known to have arrived: the one sent last, the last round trip, and the furthest byte.
    private long newestSerial;
    private long lastRoundTrip;
    private long furthest;

    // What the last ack told.
    private int news;
    private @Nullable Segment oldestOriginal;
    private boolean ambiguous;

    Scoreboard(RttEstimator roundTrip, ReorderingWindow reordering) {
        this.reordering = reordering;
        this.roundTrip = roundTrip;
    }

    int inFlight() {
        return outstanding - lost - received;
    }

    boolean isEmpty() {
        return first == null;
    }

    boolean hasGap() {
        return received > 0;
    }

    boolean hasLost() {
        return lost > 0;
    }

    boolean awaitsRetransmission() {
        for (Segment segment = first; segment != null; segment = segment.next) {
            if (segment.retransmission && segment.belief == Belief.IN_FLIGHT) {
                return true;
            }
        }
        return false;
    }

    void add(Segment segment) {
        segment.serial = ++serials;
        if (last == null) {
            first = segment;
        } else {
            last.next = segment;
        }
        last = segment;
        outstanding++;
    }

    /** Takes in an ack, and gives the number of segments that it is the first to report. */
    int acknowledge(Segment ack, long now) {
        news = 0;
        oldestOriginal = null;
        ambiguous = false;
        for (Segment head = first; head != null && head.until <= ack.ack; head = first) {
            arrived(head, now);
            received--;
            outstanding--;
            first = head.next;
            head.next = null;
            head.unacknowledged = false;
        }
        if (first == null) {
            last = null;
        }
        Segment segment = first;
        for (int i = 0; i < ack.sacks.length; i += 2) {
            for (; segment != null && segment.until <= ack.sacks[i + 1]; segment = segment.next) {
                if (segment.from >= ack.sacks[i]) {
                    arrived(segment, now);
                }
            }
        }
        if (oldestOriginal != null && !ambiguous) {
            roundTrip.sample(now - oldestOriginal.sentAt());
        }
        if (news > 0) {
            reordering.acknowledged(newestSerial, serials);
        }
        return news;
    }

    private void arrived(Segment segment, long now) {
        if (segment.belief == Belief.RECEIVED) {
            return;
        }
        believe(segment, Belief.RECEIVED);
        news++;
        long nanos = now - segment.sentAt();
        if (segment.retransmission) {
            ambiguous = true;
        } else {
            if (segment.until < furthest) {
                reordering.sawReordering();
            }
            oldestOriginal = oldestOriginal == null ? segment : oldestOriginal;
        }
        furthest = Math.max(furthest, segment.until);
        // An ack that comes sooner than any round trip is for an earlier copy.
        if (!(segment.retransmission && nanos < roundTrip.least())) {
            newestSerial = Math.max(newestSerial, segment.serial);
            lastRoundTrip = nanos;
        }
    }

    private void believe(Segment segment, Belief belief) {
        lost += (belief == Belief.LOST ? 1 : 0) - (segment.belief == Belief.LOST ? 1 : 0);
        received += belief == Belief.RECEIVED ? 1 : 0;
        segment.belief = belief;
    }

    /** Whether the last ack was the first to report a segment that starts before this and was sent only once. */
    boolean reportedOriginalBefore(long position) {
        return oldestOriginal != null && oldestOriginal.from < position;
    }

    /** Marks what a later segment has overtaken for long enough, and gives the time by which the rest will be. */
    long detectLosses(long now, boolean recovering) {
        long patience = lastRoundTrip + reordering.nanos(roundTrip, recovering, received);
        long again = Nanos.NEVER;
        for (Segment segment = first; segment != null; segment = segment.next) {
            if (segment.serial > newestSerial && !segment.retransmission) {
                break;
            }
            if (segment.belief == Belief.IN_FLIGHT && segment.serial < newestSerial) {
                if (segment.sentAt() + patience <= now) {
                    believe(segment, Belief.LOST);
                } else if (again == Nanos.NEVER || again < segment.sentAt() + patience) {
                    again = segment.sentAt() + patience;
                }
            }
        }
        return again;
    }

    /** Changes its mind about every segment of one kind. */
    void reconsider(Belief was, Belief is) {
        for (Segment segment = first; segment != null; segment = segment.next) {
            if (segment.belief == was) {
                believe(segment, is);
            }
        }
    }

    void giveUpOnLast() {
        if (last != null && last.belief == Belief.IN_FLIGHT) {
            believe(last, Belief.LOST);
        }
    }

    /** Puts one new segment in place of the first that is lost, and of the lost ones after it that fit. */
    Segment replaceLost(TcpReceiver acks) {
        Segment before = null;
        Segment start = first;
        while (start != null && start.belief != Belief.LOST) {
            before = start;
            start = start.next;
        }
        if (start == null) {
            throw new IllegalStateException("no segment is lost");
        }
        Segment end = start;
        lost--;
        while (end.next != null
                && end.next.belief == Belief.LOST
                && end.next.until - start.from <= Segment.MOST_BYTES) {
            end = end.next;
            lost--;
            outstanding--;
        }
        Segment copy = acks.stamp(start.from, end.until);
        copy.retransmission = true;
        copy.serial = ++serials;
        copy.next = end.next;
        if (before == null) {
            first = copy;
        } else {
            before.next = copy;
        }
        if (end.next == null) {
            last = copy;
        }
        return copy;
    }
}
