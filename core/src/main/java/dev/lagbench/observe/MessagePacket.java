package dev.lagbench.observe;

import dev.lagbench.link.pipe.Packet;
import dev.lagbench.node.Message;

/** A packet with a netcode's message in it. */
public final class MessagePacket extends Packet {
    private Message message;

    /** The next in its sender's circle of packets. */
    public MessagePacket next = this;

    public MessagePacket(Message message) {
        super(message.bytes());
        this.message = message;
    }

    /** Puts another message in a packet that is no longer on its way. */
    public void refill(Message next) {
        message = next;
        resize(next.bytes());
    }

    public Message message() {
        return message;
    }
}
