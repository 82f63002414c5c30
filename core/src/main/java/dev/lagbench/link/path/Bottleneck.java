package dev.lagbench.link.path;

import dev.lagbench.link.config.QueueSize;
import dev.lagbench.settings.Nanos;

/** A drop-tail queue in front of something slow. The packet that is being passed takes no room in the queue. */
final class Bottleneck {
    /** Far longer than any link is used. It keeps the sums of a queue with no limit from overflowing. */
    private static final long LONGEST_WAIT = 365 * Nanos.DAY;

    private final QueueOccupancy backlog = new QueueOccupancy();
    private long busyUntil = Long.MIN_VALUE;

    /** When a packet that comes now is through, or {@link Nanos#NEVER} if there is no room for it. */
    long pass(long now, int bytes, Capacity capacity, QueueSize room) {
        long start = Math.max(now, Math.min(busyUntil, now + LONGEST_WAIT));
        if (start > now) {
            if (start - now > room.nanos() || backlog.at(now) + bytes > room.bytes()) {
                return Nanos.NEVER;
            }
            backlog.add(start, bytes);
        }
        busyUntil = capacity.finish(start, bytes);
        return busyUntil;
    }
}
