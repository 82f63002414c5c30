package dev.lagbench.run;

import dev.lagbench.chance.Chance;
import dev.lagbench.chance.Spells;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Step;
import dev.lagbench.link.Packet;
import dev.lagbench.link.Pipe;
import dev.lagbench.node.Message;
import dev.lagbench.node.Node;
import dev.lagbench.node.PlayerNode;
import dev.lagbench.observe.Parcel;
import dev.lagbench.observe.Session;
import dev.lagbench.observe.Vantage;
import dev.lagbench.time.Clock;
import dev.lagbench.time.Event;
import dev.lagbench.time.Nanos;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One end's machine: its own clock, its ticks and timers, and the packets that wait for it. */
abstract class Endpoint extends Event implements Node {
    /** After a freeze, a game loop runs the ticks that it missed, up to about this long's worth, and drops the rest. */
    private static final long CATCH_UP = 250 * Nanos.MILLI;
    /** About what a socket's default receive buffer holds of small datagrams. */
    private static final int BACKLOG_PACKETS = 256;

    final Clock clock;
    final Vantage vantage;

    final Pipe[] inboxes;
    private final Chance chance;
    private final Machine machine;
    private final double skew;
    private final boolean framed;
    private final long clockZero;
    private final long firstFrame;
    private final double period;
    private final Map<Object, Runnable> deferred = new LinkedHashMap<>();
    private final Standstill standstill = new Standstill();
    // A tick's time comes from a count, so that rounding never adds up.
    private long tickOrigin;
    private long ticks;
    private long tickDue;
    private long nextFreeze;
    private long thawedAt = Long.MIN_VALUE;

    /** The end starts at the clock's present time. {@code inboxes} holds what reaches it, by sender. */
    Endpoint(Session session, Vantage vantage, Pipe[] inboxes, Chance chance, Machine machine, long firstTick) {
        this.clock = session.clock();
        this.vantage = vantage;
        this.inboxes = inboxes;
        this.chance = chance;
        this.machine = machine;
        this.skew = machine.skew();
        this.framed = machine.frameNanos() > 0;
        this.clockZero = clock.now() - (chance.split("clock").nextLong() >>> 24);
        this.firstFrame = clock.now() - (long) (chance.split("frames").nextDouble() * machine.frameNanos());
        this.period = Nanos.SECOND / session.rules().tickRate() / (1 + skew);
        this.tickOrigin = firstTick;
        this.tickDue = firstTick;
        this.nextFreeze = machine.freezes().nextChange(-1);
        vantage.at(clock.now());
        clock.schedule(firstTick, this);
    }

    abstract void tick();

    /**
     * Handles each message that {@link #next} gives. The loop is each end's own, because the JIT makes slow code of
     * one that serves both.
     */
    abstract void receive(int sender, long now);

    /** Receives from each sender in turn. */
    abstract void receiveAll(long now);

    @Override
    protected final void fire() {
        long now = clock.now();
        if ((framed || now >= nextFreeze) && sleptThroughTick(now)) {
            return;
        }
        try {
            catchUp();
            do {
                tick();
                tickDue = tickOrigin + (long) ((double) ++ticks * period + 0.5);
            } while (tickDue <= now);
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
        clock.scheduleTick(tickDue, this);
    }

    private CodeFailure failure(Throwable thrown) {
        return CodeFailure.of(thrown, Run.class).on(this instanceof PlayerNode own ? own.player() : Step.NOBODY, ticks);
    }

    private boolean sleptThroughTick(long now) {
        long awake = nextAwake(now);
        if (awake == now) {
            return false;
        }
        if (awake - now > CATCH_UP && thawedAt > now) {
            Arrays.stream(inboxes).forEach(inbox -> inbox.dropBacklog(now, BACKLOG_PACKETS));
            awake = now + CATCH_UP;
        }
        clock.schedule(awake, this);
        return true;
    }

    /** The first moment from now at which this end can run. */
    private long nextAwake(long now) {
        if (now >= nextFreeze) {
            Spells freezes = machine.freezes();
            freezes.forget(now);
            long thaw = freezes.endOf(now);
            if (thaw > now) {
                freezeUntil(thaw);
                return thaw;
            }
            nextFreeze = freezes.nextChange(now);
        }
        return framed ? frameFrom(now) : now;
    }

    private void freezeUntil(long thaw) {
        thawedAt = thaw;
        if (tickDue < thaw - CATCH_UP) {
            ticks = (long) Math.ceil((double) (thaw - CATCH_UP - tickOrigin) / period);
            tickDue = tickOrigin + (long) ((double) ticks * period + 0.5);
        }
    }

    private long frameFrom(long time) {
        double frames = Math.ceil((double) (time - 1 - firstFrame) / machine.frameNanos());
        return Math.max(time, firstFrame + (long) (frames * machine.frameNanos()));
    }

    /** Handles what has arrived, each packet as of when the end could first see it, and so comes up to the present. */
    private void catchUp() {
        long now = clock.now();
        receiveAll(now);
        vantage.at(now);
    }

    /** The next message that has arrived in an inbox, if any. The end's time becomes when it could first see it. */
    final @Nullable Message next(Pipe inbox, long now) {
        Packet packet = inbox.poll(now);
        if (packet == null) {
            return null;
        }
        vantage.handling(packet, framed ? now : Math.max(packet.arrivesAt(), thawedAt));
        return ((Parcel) packet).message();
    }

    /** Runs an action now if the end can run, and otherwise as soon as it can. */
    private void whenAwake(Runnable action) {
        long awake = nextAwake(clock.now());
        if (awake == clock.now()) {
            action.run();
        } else {
            clock.at(awake, () -> whenAwake(action));
        }
    }

    /** Has the end do something, apart from its ticks. */
    final void act(Runnable action) {
        whenAwake(() -> {
            try {
                catchUp();
                action.run();
            } catch (RuntimeException | Error thrown) {
                throw failure(thrown);
            }
        });
    }

    /**
     * As {@link #act}, for what recurs. A frozen end keeps only the newest action of each kind, so that a freeze of
     * any length leaves it a bounded amount to do.
     */
    final void actOnce(Object kind, Runnable action) {
        boolean first = deferred.isEmpty();
        Object key = frozen() ? kind : new Object();
        deferred.remove(key);
        deferred.put(key, action);
        if (first) {
            act(this::runDeferred);
        }
    }

    private void runDeferred() {
        List<Runnable> actions = List.copyOf(deferred.values());
        deferred.clear();
        actions.forEach(Runnable::run);
    }

    final boolean frozen() {
        nextAwake(clock.now());
        return thawedAt > clock.now();
    }

    /** The end of the latest freeze. */
    final long thawedAt() {
        return thawedAt;
    }

    @Override
    public final long now() {
        return ownTime(vantage.time());
    }

    @Override
    public final long tickDueAt() {
        return ownTime(tickDue);
    }

    private long ownTime(long trueTime) {
        return trueTime - clockZero + (skew == 0 ? 0 : (long) ((double) trueTime * skew));
    }

    @Override
    public final void hurry(double share) {
        tickOrigin -= (long) (period * share / (1 + share));
    }

    @Override
    public final void after(long delayNanos, Runnable action) {
        long due = vantage.time() + Math.round((double) delayNanos / (1 + skew));
        clock.at(standstill.notBefore(clock.now(), due), () -> act(action));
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
        private final Runnable answer = this::answer;
        private final Runnable ring = this::ring;
        private long ringsAt = Nanos.NEVER;

        Doorbell(int sender) {
            this.sender = sender;
        }

        void set() {
            long arrival = inboxes[sender].nextArrival();
            if (arrival < ringsAt) {
                ringsAt = arrival;
                clock.at(standstill.notBefore(clock.now(), arrival), ring);
            }
        }

        private void ring() {
            whenAwake(answer);
        }

        private void answer() {
            if (clock.now() >= ringsAt) {
                ringsAt = Nanos.NEVER;
                try {
                    receive(sender, clock.now());
                } catch (RuntimeException | Error thrown) {
                    throw failure(thrown);
                }
                set();
            }
        }
    }
}
