package dev.lagbench.link.tcp;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.pipe.DatagramPipe;
import dev.lagbench.link.tcp.Segment.Belief;
import dev.lagbench.settings.Nanos;

/** What one end of a TCP connection sends, and when: new data, retransmissions, tail probes and bare acks. */
final class TcpSender {
    private final DatagramPipe out;
    private final TcpReceiver acks;
    private final RttEstimator roundTrip;
    private final Scoreboard board;
    private final CongestionWindow window = new CongestionWindow();
    private final ReorderingWindow reordering = new ReorderingWindow();
    private final boolean nagle;

    // Positions in the stream. Each state that ends in Until lasts until that position is acknowledged.
    private long written;
    private long sent;
    private long acked;
    private long recoveringUntil;
    private long probingUntil;
    private long smallUntil;
    private long fullUntil;
    /** Whether the present recovery began with a timeout, and so is a slow start. */
    private boolean timedOut;
    /** Whether that timeout may yet prove to have been needless. */
    private boolean doubtful;

    private long probedAt = Nanos.NEVER;
    private long reducedAt = Nanos.NEVER;
    /** Those since the window was reduced that the receiver has not called needless. */
    private int retransmissions;

    private long timeoutAt = Nanos.NEVER;
    private long probeAt = Nanos.NEVER;
    private long detectAt = Nanos.NEVER;

    TcpSender(DatagramPipe out, TcpReceiver acks, Network network, Direction direction) {
        this.out = out;
        this.acks = acks;
        this.roundTrip = new RttEstimator(network.roundTripNanos());
        this.board = new Scoreboard(roundTrip, reordering);
        this.nagle = network.nagle(direction);
    }

    void write(int bytes, long now) {
        written += bytes;
        transmit(now);
    }

    void sendAck(long now) {
        out.send(acks.stamp(sent, sent), now);
    }

    /** Takes in the ack that a segment from the other end carries. */
    void hear(Segment segment, long now) {
        // A probe is sent by a timer, so a needless one does not show that the window was too short.
        if (segment.needlessAt != -Nanos.NEVER && segment.needlessAt != probedAt) {
            reordering.sawNeedlessRetransmission();
        }
        if (segment.needlessAt >= reducedAt && --retransmissions == 0) {
            undo();
            transmit(now);
        }
        if (segment.ack > acked || segment.sacks.length > 0) {
            acknowledge(segment, now);
        }
    }

    private void acknowledge(Segment segment, long now) {
        int wereInFlight = board.inFlight();
        int news = board.acknowledge(segment, now);
        if (doubtful && news > 0) {
            judgeTimeout();
        }
        if (news > 0 && (timedOut || !recovering())) {
            window.acknowledged(news, wereInFlight, acked < fullUntil, roundTrip.smoothed());
        }
        // An ack of just part of a joined retransmission is old news, and must not put off its next try.
        if (segment.ack > acked && news > 0) {
            if (recovering()) {
                judgeRecovery(segment);
            }
            acked = segment.ack;
            timedOut &= recovering();
            timeoutAt = board.isEmpty() ? Nanos.NEVER : now + roundTrip.timeout();
            armProbe(now);
        }
        recover(now);
    }

    private boolean recovering() {
        return acked < recoveringUntil;
    }

    /** An ack that echoes a time before the retransmission shows that the original filled the gap (RFC 3522). */
    private void judgeRecovery(Segment ack) {
        boolean complete = ack.ack >= recoveringUntil;
        if (!timedOut && ack.echo < reducedAt) {
            if (!complete) {
                reordering.sawReordering();
            }
            if (complete || !board.awaitsRetransmission()) {
                undo();
            }
        } else if (complete) {
            reordering.recovered();
        }
    }

    /** If data from before the timeout arrived without being sent again, the link was only slow (RFC 5682). */
    private void judgeTimeout() {
        if (board.reportedOriginalBefore(recoveringUntil)) {
            undo();
        }
        doubtful = timedOut && !board.hasGap();
    }

    private void reduce(long now) {
        window.reduce();
        reducedAt = now;
        retransmissions = 0;
    }

    /** Nothing was lost after all. */
    private void undo() {
        board.reconsider(Belief.LOST, Belief.IN_FLIGHT);
        window.restore();
        reducedAt = Nanos.NEVER;
        recoveringUntil = acked;
        timedOut = false;
        doubtful = false;
    }

    private void recover(long now) {
        detectAt = board.detectLosses(now, recovering());
        if (board.hasLost() && !recovering()) {
            reduce(now);
            recoveringUntil = sent;
            doubtful = false;
            // The first retransmission does not wait for the smaller window to empty.
            retransmit(now);
        }
        if (recovering() || board.hasGap()) {
            probeAt = Nanos.NEVER;
        }
        transmit(now);
    }

    long nextTimer() {
        return Math.min(detectAt, Math.min(probeAt, timeoutAt));
    }

    /** Acts on the timer that is due now. */
    void expire(long now) {
        if (detectAt <= now) {
            recover(now);
        } else if (probeAt <= now) {
            probe(now);
        } else {
            timeOut(now);
        }
    }

    private void probe(long now) {
        if (sent < written) {
            sendNew(now);
        } else {
            board.giveUpOnLast();
            retransmit(now);
        }
        probedAt = now;
        probingUntil = sent;
        probeAt = Nanos.NEVER;
        timeoutAt = now + roundTrip.timeout();
    }

    private void timeOut(long now) {
        if (!recovering()) {
            reduce(now);
            doubtful = true;
        }
        window.collapse();
        timedOut = true;
        recoveringUntil = sent;
        detectAt = Nanos.NEVER;
        roundTrip.backOff();
        timeoutAt = now + roundTrip.timeout();
        board.reconsider(Belief.IN_FLIGHT, Belief.LOST);
        transmit(now);
    }

    private void transmit(long now) {
        while (board.hasLost() || sent < written) {
            if (!window.admits(board.inFlight())) {
                fullUntil = sent;
                return;
            }
            if (board.hasLost()) {
                retransmit(now);
            } else if (nagle && acked < smallUntil && written - sent < Segment.MOST_BYTES) {
                out.listener().faultMet(Transport.NAGLE.name());
                return;
            } else {
                sendNew(now);
            }
        }
    }

    private void sendNew(long now) {
        if (board.isEmpty()) {
            timeoutAt = now + roundTrip.timeout();
        }
        acks.answering(now);
        Segment segment = acks.stamp(sent, Math.min(written, sent + Segment.MOST_BYTES));
        sent = segment.until;
        if (segment.payloadBytes() < Segment.MOST_BYTES) {
            smallUntil = sent;
        }
        board.add(segment);
        out.send(segment, now);
        armProbe(now);
    }

    private void retransmit(long now) {
        Segment segment = board.replaceLost(acks);
        out.send(segment, now);
        retransmissions++;
        out.listener().retransmitted(segment);
        if (segment.from <= acked) {
            timeoutAt = now + roundTrip.timeout();
        }
    }

    private void armProbe(long now) {
        boolean calm = !board.isEmpty() && !board.hasGap() && !recovering() && acked >= probingUntil;
        probeAt = calm ? Math.min(timeoutAt, now + roundTrip.probeTimeout(board.inFlight() == 1)) : Nanos.NEVER;
    }
}
