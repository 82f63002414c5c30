package dev.lagbench.observe;

import dev.lagbench.link.pipe.Packet;
import dev.lagbench.sim.clock.Clock;

/** What one end is handling, in true time. Netcode never sees it. */
public final class HostTime {
    private final Clock clock;
    private long sentAt;
    private long arrivedAt;
    private long tickedAt;

    public HostTime(Clock clock) {
        this.clock = clock;
    }

    public void handling(Packet packet) {
        sentAt = packet.sentAt();
        arrivedAt = packet.arrivesAt();
    }

    long time() {
        return clock.now();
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
        tickedAt = clock.now();
    }

    long tickedAt() {
        return tickedAt;
    }
}
