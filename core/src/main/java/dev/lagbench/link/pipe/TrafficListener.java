package dev.lagbench.link.pipe;

import dev.lagbench.link.path.LossReason;

/**
 * Hears what one direction of a link does. A packet is a datagram or a TCP segment, and a message is what the sender
 * gave to the pipe; under UDP they are the same. Packets are used again, so a listener copies what it needs.
 */
public interface TrafficListener {
    /** The size includes the headers. */
    void sent(Packet packet, int bytes);

    /** The link looks ahead, so it says this as the packet is sent. */
    void lost(Packet packet);

    /** The packet has reached the far end. It is told once, even of a duplicate. */
    void arrived(Packet packet, boolean reordered, boolean duplicated);

    /** The segment that has just been sent was a retransmission. */
    void retransmitted(Packet segment);

    void messageArrived(Packet message);

    /** The message is gone for good. This may come from inside {@link Pipe#send}. */
    void messageLost(Packet message, LossReason why);

    /** A fault, named by its key, or a timeline entry has acted on a packet. A name may come more than once. */
    void faultMet(String name);

    /** Whether the pipe is not {@link Pipe#drained drained} while it holds this packet or message. */
    boolean awaits(Packet packet);
}
