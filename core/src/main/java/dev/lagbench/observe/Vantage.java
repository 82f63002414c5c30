package dev.lagbench.observe;

import dev.lagbench.link.Packet;

/** What one end is doing, in true time. Netcode never sees it. */
public final class Vantage {
    private long time;
    private long sentAt;
    private long arrivedAt;
    private long tickedAt;

    /** The end acts at this time. */
    public void at(long trueTime) {
        time = trueTime;
    }

    /** The end handles a packet at this time. */
    public void handling(Packet packet, long trueTime) {
        time = trueTime;
        sentAt = packet.sentAt();
        arrivedAt = packet.arrivesAt();
    }

    public long time() {
        return time;
    }

    /** When the packet that was last handled was sent. */
    long sentAt() {
        return sentAt;
    }

    /** When it reached the machine, which may have been too busy to handle it then. */
    long arrivedAt() {
        return arrivedAt;
    }

    /** The end runs a tick now. */
    public void ticks() {
        tickedAt = time;
    }

    long tickedAt() {
        return tickedAt;
    }
}
