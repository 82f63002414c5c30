package dev.lagbench.run;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Channel;
import dev.lagbench.link.Packet;
import dev.lagbench.node.Message;
import dev.lagbench.node.Node;
import dev.lagbench.observe.Parcel;
import dev.lagbench.observe.Vantage;
import dev.lagbench.time.Clock;
import dev.lagbench.time.Event;
import dev.lagbench.time.Nanos;

/** One end's machine: its own clock, its ticks and timers, and the packets that wait for it. */
abstract class Endpoint extends Event implements Node {
    final Clock clock;
    final Vantage vantage;
    /** What reaches this end, by sender. */
    final Channel[] inboxes;

    private final Chance chance;
    private final long clockZero;
    private final double period;
    private final long firstTick;
    private long ticks;

    /** The end starts at the clock's present time, and first ticks at {@code firstTick}. */
    Endpoint(Clock clock, Vantage vantage, Channel[] inboxes, Chance chance, double tickRate, long firstTick) {
        this.clock = clock;
        this.vantage = vantage;
        this.inboxes = inboxes;
        this.chance = chance;
        this.clockZero = clock.now() - (chance.split("clock").nextLong() >>> 24);
        this.period = Nanos.SECOND / tickRate;
        this.firstTick = firstTick;
        vantage.at(clock.now());
        clock.schedule(firstTick, this);
    }

    abstract void tick();

    abstract void handle(int sender, Message message);

    @Override
    protected final void fire() {
        catchUp();
        tick();
        clock.scheduleTick(firstTick + (long) (++ticks * period + 0.5), this);
    }

    /** Handles what has arrived, each packet as of its arrival, and so brings the end up to the present. */
    private void catchUp() {
        long now = clock.now();
        for (int sender = 0; sender < inboxes.length; sender++) {
            receive(sender, now);
        }
        vantage.at(now);
    }

    private void receive(int sender, long now) {
        Channel inbox = inboxes[sender];
        for (Packet packet = inbox.poll(now); packet != null; packet = inbox.poll(now)) {
            vantage.handling(packet, packet.arrivesAt());
            handle(sender, ((Parcel) packet).message());
        }
    }

    /** Has the end do something now, apart from its ticks. */
    final void act(Runnable action) {
        catchUp();
        action.run();
    }

    @Override
    public final long now() {
        return vantage.time() - clockZero;
    }

    @Override
    public final void after(long delayNanos, Runnable action) {
        clock.at(Math.max(clock.now(), vantage.time() + delayNanos), () -> act(action));
    }

    @Override
    public final Chance chance(String purpose) {
        return chance.split("netcode").split(purpose);
    }

    @Override
    public final void wakeOnArrival() {
        for (int sender = 0; sender < inboxes.length; sender++) {
            inboxes[sender].onEarlierArrival(new Doorbell(sender)::set);
        }
    }

    /** Wakes the end for the next packet from one sender. */
    private final class Doorbell {
        private final int sender;
        private long ringsAt = Nanos.NEVER;

        Doorbell(int sender) {
            this.sender = sender;
        }

        void set() {
            long arrival = inboxes[sender].nextArrival();
            if (arrival < ringsAt) {
                ringsAt = arrival;
                clock.at(Math.max(arrival, clock.now()), this::ring);
            }
        }

        private void ring() {
            if (clock.now() >= ringsAt) {
                ringsAt = Nanos.NEVER;
                receive(sender, clock.now());
                set();
            }
        }
    }
}
