package dev.lagbench.observe;

import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.TrafficListener;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Count;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Samples;
import java.util.Set;

/** Counts the packets that one direction of a link carries during play, and notes the faults that meet any packet. */
public final class TrafficCounter implements TrafficListener {
    private final long playEnd;
    private final Count packets;
    private final Count bytes;
    private final Count lost;
    private final Count duplicated;
    private final Count reordered;
    private final Count retransmitted;
    private final Samples delay;
    private final Set<String> touched;
    private final MessageLossListener losses;

    /** {@code touched} gains the name of each fault and timeline entry that meets a packet. */
    public TrafficCounter(
            Meter meter, Metrics.Traffic traffic, long playEnd, Set<String> touched, MessageLossListener losses) {
        this.playEnd = playEnd;
        this.touched = touched;
        this.losses = losses;
        packets = meter.of(traffic.packets());
        bytes = meter.of(traffic.bytes());
        lost = meter.of(traffic.lost());
        duplicated = meter.of(traffic.duplicated());
        reordered = meter.of(traffic.reordered());
        retransmitted = meter.of(traffic.retransmitted());
        delay = meter.of(traffic.delay());
    }

    private boolean sentInPlay(Packet packet) {
        return packet.sentAt() >= 0 && packet.sentAt() < playEnd;
    }

    @Override
    public void sent(Packet packet, int size) {
        if (sentInPlay(packet)) {
            packets.increment();
            bytes.add(size);
        }
    }

    @Override
    public void lost(Packet packet) {
        if (sentInPlay(packet)) {
            lost.increment();
        }
    }

    @Override
    public void arrived(Packet packet, boolean outOfOrder, boolean twice) {
        if (outOfOrder && sentInPlay(packet)) {
            reordered.increment();
        }
        if (twice && sentInPlay(packet)) {
            duplicated.increment();
        }
    }

    @Override
    public void retransmitted(Packet segment) {
        if (sentInPlay(segment)) {
            retransmitted.increment();
        }
    }

    @Override
    public void messageArrived(Packet message) {
        if (sentInPlay(message)) {
            delay.addNanos(message.arrivesAt() - message.sentAt());
        }
    }

    @Override
    public void messageLost(Packet message, LossReason why) {
        losses.lost(message, why);
    }

    @Override
    public void faultMet(String name) {
        touched.add(name);
    }

    @Override
    public boolean awaits(Packet packet) {
        return sentInPlay(packet);
    }
}
