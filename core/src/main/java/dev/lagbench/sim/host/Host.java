package dev.lagbench.sim.host;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * One machine: its own clock, its timers, its sockets and its freezes. It knows nothing of a game. It handles each
 * packet as it arrives or, if it cannot run then, all that have come in the order of their arrival.
 */
public abstract class Host {
    /** About what a socket's default receive buffer holds of small datagrams. */
    private static final int BACKLOG_PACKETS = 256;

    protected final Clock clock;

    private final Machine machine;
    private final double skew;
    private final boolean framed;
    private final long clockZero;
    private final long startedAt;
    private final double framePhase;
    private final List<Inbox> inboxes = new ArrayList<>();
    private final Map<Object, Runnable> deferred = new LinkedHashMap<>();
    private final LoopGuard loops = new LoopGuard();

    /** The inboxes whose packets came while the host could not run, or null where there are none. */
    private @Nullable List<Inbox> backlog;

    private long nextFreeze;
    private long thawedAt = Long.MIN_VALUE;

    /** The host starts at the clock's present time. {@code pipes} holds what reaches it, by sender. */
    protected Host(Clock clock, Machine machine, Chance chance, Pipe[] pipes) {
        this.clock = clock;
        this.machine = machine;
        this.skew = machine.skew();
        this.framed = machine.frameRates().varies() || machine.frameRates().usual() < Amount.UNLIMITED;
        this.clockZero = clock.now() - (chance.split("clock").nextLong() >>> 24);
        this.startedAt = clock.now();
        this.framePhase = chance.split("frames").nextDouble();
        this.nextFreeze = machine.freezes().nextChange(-1);
        Chance ties = chance.split("ties");
        for (int sender = 0; sender < pipes.length; sender++) {
            inboxes.add(new Inbox(this, pipes[sender], sender, ties));
        }
    }

    protected abstract void receive(int sender, Packet packet);

    /** What to throw for something that the code on this host threw. */
    protected abstract RuntimeException failure(Throwable thrown);

    final void arrived(Inbox inbox) {
        long now = clock.now();
        if (backlog != null || nextAwake(now) > now) {
            hold(inbox);
            return;
        }
        try {
            Packet packet = inbox.pipe.poll(now);
            if (packet != null) {
                receive(inbox.sender, packet);
            }
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
        inbox.emptied();
    }

    private void hold(Inbox inbox) {
        if (backlog == null) {
            backlog = new ArrayList<>();
            clock.at(nextAwake(clock.now()), () -> act(() -> {}));
        }
        backlog.add(inbox);
    }

    /** Handles the packets that came while the host could not run. */
    protected final void catchUp() {
        List<Inbox> held = backlog;
        if (held != null) {
            backlog = null;
            receiveInOrder(held);
        }
    }

    private void receiveInOrder(List<Inbox> held) {
        record Next(long arrival, Inbox inbox) {}
        PriorityQueue<Next> earliest = new PriorityQueue<>(Comparator.comparingLong(Next::arrival)
                .thenComparingLong(next -> next.inbox().rank(next.arrival())));
        held.forEach(inbox -> earliest.add(new Next(inbox.pipe.nextArrival(), inbox)));
        while (!earliest.isEmpty() && earliest.element().arrival() <= clock.now()) {
            Next next = earliest.remove();
            Packet packet = next.inbox().pipe.poll(next.arrival());
            if (packet != null) {
                receive(next.inbox().sender, packet);
            }
            earliest.add(new Next(next.inbox().pipe.nextArrival(), next.inbox()));
        }
        held.forEach(Inbox::emptied);
    }

    /** Nobody is reading, so each socket loses what it has no room for. */
    protected final void overflowSockets() {
        inboxes.forEach(inbox -> inbox.pipe.dropBacklog(clock.now(), BACKLOG_PACKETS));
    }

    /** The first moment from now at which this host can run. */
    protected final long nextAwake(long now) {
        return framed || now >= nextFreeze ? afterFreezeAndFrame(now) : now;
    }

    private long afterFreezeAndFrame(long now) {
        if (now >= nextFreeze) {
            ActivePeriods freezes = machine.freezes();
            freezes.forget(now);
            long thaw = freezes.endOf(now);
            if (thaw > now) {
                thawedAt = thaw;
                freezeUntil(thaw);
                return thaw;
            }
            nextFreeze = freezes.nextChange(now);
        }
        return framed ? frameFrom(now) : now;
    }

    /** The host is frozen until this time. It may be told so more than once. */
    protected abstract void freezeUntil(long thaw);

    private long frameFrom(long time) {
        RateSchedule rates = machine.frameRates();
        double frameNanos = Nanos.SECOND / rates.at(time);
        if (frameNanos == 0) {
            return time;
        }
        long firstFrame = startedAt - (long) (framePhase * frameNanos);
        double frames = Math.ceil((double) (time - 1 - firstFrame) / frameNanos);
        // A tab that is shown again does not wait out its slow frame.
        return Math.min(rates.until(), Math.max(time, firstFrame + (long) (frames * frameNanos)));
    }

    /** Runs an action now if the host can run, and otherwise as soon as it can. */
    protected final void act(Runnable action) {
        long awake = nextAwake(clock.now());
        if (awake > clock.now()) {
            clock.at(awake, () -> act(action));
            return;
        }
        try {
            catchUp();
            action.run();
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
    }

    /**
     * As {@link #act}, for what recurs. A frozen host keeps only the newest action of each kind, so that a freeze of
     * any length leaves it a bounded amount to do.
     */
    protected final void actOnce(Object kind, Runnable action) {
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

    protected final boolean frozen() {
        nextAwake(clock.now());
        return thawedAt > clock.now();
    }

    /** The end of the latest freeze. */
    protected final long thawedAt() {
        return thawedAt;
    }

    /** What this host's own clock shows at a true time. */
    protected final long ownTime(long trueTime) {
        return trueTime - clockZero + (skew == 0 ? 0 : (long) ((double) trueTime * skew));
    }

    /** The delay goes by this host's own clock. */
    public final void after(long delayNanos, Runnable action) {
        clock.at(notBeforeNow(clock.now() + Math.round((double) delayNanos / (1 + skew))), () -> act(action));
    }

    final long notBeforeNow(long due) {
        if (due > clock.now()) {
            return due;
        }
        loops.dueAtOnce(clock.now());
        return clock.now();
    }
}
