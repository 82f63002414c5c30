package dev.lagbench.link;

import org.jspecify.annotations.Nullable;

/** A message on a link. It can be on its way in one channel at a time, and be sent again once it no longer is. */
public class Packet {
    int payloadBytes;
    long sentAt;
    long arrivesAt;
    /** How many more times the receiver will get it. */
    byte copies;

    boolean delivered;
    boolean reordered;

    // Its neighbours while it waits in a channel.
    @Nullable
    Packet earlier;

    @Nullable
    Packet later;

    /** The size leaves out the transport's header. */
    public Packet(int payloadBytes) {
        this.payloadBytes = payloadBytes;
    }

    protected final void resize(int bytes) {
        payloadBytes = bytes;
    }

    /** Whether a channel still holds it. */
    public final boolean onItsWay() {
        return copies != 0;
    }

    public final long sentAt() {
        return sentAt;
    }

    /** When it reaches the far end, which may look later. {@code Nanos.NEVER} if lost, or not yet known. */
    public final long arrivesAt() {
        return arrivesAt;
    }
}
