package dev.lagbench.sim.host;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import dev.lagbench.sim.clock.Event;

/** What reaches a host from one sender. It is the clock's event for the next arrival. */
final class Inbox extends Event {
    final Pipe pipe;
    final int sender;

    private final Host host;
    private final Clock clock;

    /** Decides among arrivals at one instant, so that no seat always wins a tie. */
    private final long salt;

    /** When it next looks at the pipe. The least value stands for when the host wakes. */
    private long looksAt = Nanos.NEVER;

    Inbox(Host host, Pipe pipe, int sender, Chance chance) {
        this.host = host;
        this.clock = host.clock;
        this.pipe = pipe;
        this.sender = sender;
        this.salt = chance.nextLong() | 1;
        pipe.onEarlierArrival(this::watch);
        watch();
    }

    private void watch() {
        long arrival = pipe.nextArrival();
        if (arrival < looksAt) {
            looksAt = host.notBeforeNow(arrival);
            // An event cannot be moved, so a packet that overtakes the awaited one gets an event of its own.
            clock.scheduleFirst(looksAt, rank(looksAt), pending() ? another() : this);
        }
    }

    private Event another() {
        return new Event() {
            @Override
            protected void fire() {
                Inbox.this.fire();
            }
        };
    }

    long rank(long arrival) {
        return ((arrival + salt) * salt) >>> 1;
    }

    @Override
    protected void fire() {
        if (looksAt == clock.now()) {
            looksAt = Long.MIN_VALUE;
            host.arrived(this);
        }
    }

    /** The host has handled all that has arrived. */
    void emptied() {
        looksAt = Nanos.NEVER;
        watch();
    }
}
