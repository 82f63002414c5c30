package dev.lagbench.link;

/** Hears of messages that will never arrive. */
public interface PacketListener {
    /** The message is gone for good. The link looks ahead, so this may come from inside a send. */
    void lost(Packet packet, Loss why);
}
