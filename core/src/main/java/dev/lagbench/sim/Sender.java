package dev.lagbench.sim;

import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.Message;
import dev.lagbench.observe.MessagePacket;
import org.jspecify.annotations.Nullable;

/** Sends messages down one channel. It uses a circle of packets again in turn, which is cheaper than making new ones. */
final class Sender {
    private static final int MOST_KEPT = 64;

    private final Pipe channel;
    private @Nullable MessagePacket newest;
    private int kept = 1;

    Sender(Pipe channel) {
        this.channel = channel;
    }

    void send(Message message, long now) {
        MessagePacket packet = newest == null ? null : newest.next;
        if (packet == null || packet.onItsWay()) {
            packet = another(message);
        } else {
            packet.refill(message);
        }
        newest = packet;
        channel.send(packet, now);
    }

    /** Adds a packet to the circle. Once that is full, it takes the place of the oldest. */
    private MessagePacket another(Message message) {
        MessagePacket packet = new MessagePacket(message);
        if (newest != null) {
            packet.next = kept < MOST_KEPT ? newest.next : newest.next.next;
            kept = Math.min(MOST_KEPT, kept + 1);
            newest.next = packet;
        }
        return packet;
    }
}
