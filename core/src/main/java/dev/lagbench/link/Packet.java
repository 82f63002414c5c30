package dev.lagbench.link;

import org.jspecify.annotations.Nullable;

/** A message on a link. It is its own place in the queue, so it can be on its way in one channel at a time. */
public class Packet {
    final int payloadBytes;
    long sentAt;
    long arrivesAt;
    /** How many more times the receiver will get it. */
    byte copies;

    boolean delivered;
    boolean reordered;

    @Nullable
    Packet earlier;

    @Nullable
    Packet later;

    /** The size leaves out the transport's header. */
    public Packet(int payloadBytes) {
        this.payloadBytes = payloadBytes;
    }

    public final long sentAt() {
        return sentAt;
    }

    /** When it reaches the far end, which may look later. {@link Nanos#NEVER} for one that is lost. */
    public final long arrivesAt() {
        return arrivesAt;
    }
}
