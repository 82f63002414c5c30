package dev.lagbench.link.pipe;

import dev.lagbench.settings.Nanos;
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

    /** Begins a journey whose end is not yet known. */
    public final void depart(long now) {
        if (onItsWay()) {
            throw new IllegalArgumentException("this packet is already on its way");
        }
        sentAt = now;
        arrivesAt = Nanos.NEVER;
    }

    /** For a stream, which keeps its messages itself: whether it still holds this one. */
    public final void setHeld(boolean held) {
        copies = held ? (byte) 1 : 0;
    }

    /** For a stream, which learns a message's arrival only as it happens. */
    public final void arrive(long now) {
        arrivesAt = now;
    }

    public final int payloadBytes() {
        return payloadBytes;
    }

    /** Whether a pipe still holds it. */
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
