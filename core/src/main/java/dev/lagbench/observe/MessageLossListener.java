package dev.lagbench.observe;

import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;

/** Hears of messages that will never arrive. */
public interface MessageLossListener {
    /** The message is gone for good. The link looks ahead, so this may come from inside a send. */
    void lost(Packet packet, LossReason why);
}
