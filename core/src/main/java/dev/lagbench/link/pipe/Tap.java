package dev.lagbench.link.pipe;

import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import org.jspecify.annotations.Nullable;

/** Listens to one pipe, to record each journey. Packets are used again, so it copies what it needs. */
public interface Tap {
    /** A datagram or a segment was sent, and its fate is settled. It met the window, if there is one. */
    void carried(Packet packet, @Nullable LossReason lost, @Nullable FaultWindow met);

    /** A datagram that had arrived was dropped, unread. */
    void overflowed(Packet packet);

    /** A message was written to a stream, which will deliver it in order. */
    void written(Packet message);

    /** A stream has delivered a message. */
    void delivered(Packet message);
}
