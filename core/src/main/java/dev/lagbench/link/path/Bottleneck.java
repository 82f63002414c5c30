package dev.lagbench.link.path;

import dev.lagbench.link.config.QueueSize;
import dev.lagbench.settings.Nanos;

/** A drop-tail queue in front of something slow. The packet that is being passed takes no room in the queue. */
final class Bottleneck {
    /** Far longer than any link is used. It keeps the sums of a queue with no limit from overflowing. */
    private static final long LONGEST_WAIT = 365 * Nanos.DAY;

    private final QueueOccupancy backlog = new QueueOccupancy();
    private long busyUntil = Long.MIN_VALUE;
    private long sharedUntil;

    /**
     * Lets other traffic flow in evenly up to now, and says whether it has reached its level.
     *
     * @param load its rate over the bottleneck's
     * @param level the wait at which no more of it is taken
     */
    boolean share(long now, double load, long level) {
        long elapsed = now - sharedUntil;
        if (elapsed > 0 && load > 0) {
            long waiting = Math.max(busyUntil, sharedUntil) - sharedUntil;
            double grown = Math.min(waiting + (load - 1) * elapsed, (double) level);
            busyUntil = Math.max(busyUntil, now + Math.round(Math.max(0, grown)));
        }
        sharedUntil = Math.max(sharedUntil, now);
        return busyUntil >= now + level;
    }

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
