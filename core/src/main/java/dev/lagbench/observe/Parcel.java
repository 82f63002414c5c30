package dev.lagbench.observe;

import dev.lagbench.link.Packet;
import dev.lagbench.node.Message;

/** A packet with a netcode's message in it. */
public final class Parcel extends Packet {
    private final Message message;

    public Parcel(Message message) {
        super(message.bytes());
        this.message = message;
    }

    public Message message() {
        return message;
    }
}
