package dev.lagbench.programs.virtual;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Link;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.LeastDelay;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.settings.Nanos;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Carries the programs' packets over the players' links, in true time, which counts from the server's start. Until
 * {@link #begin}, a packet takes the plain delay. Each program has ports of its own, and nothing reaches a real socket.
 */
final class VirtualNetwork {
    /** From a packet's arrival until its program has it. Without it, two programs could answer each other for ever in no time. */
    static final long SYSTEM_DELAY = 10_000;

    /** A longer one would gain little, and everything that is not on a link has to take at least this long. */
    static final long LONGEST_LOOKAHEAD = 100 * Nanos.MILLI;

    /** Hears each frame as a program is about to be given it. */
    interface Wiretap {
        void delivering(Flow flow, Direction direction, Frame frame);

        /** Play will begin at this true time. */
        default void began(long zero) {}
    }

    private record Pending(long time, long order, Runnable action) {}

    private final RunMonitor monitor;
    private final IntFunction<SteppedProgram> programs;
    private final Wiretap wiretap;
    /** What is due before the monitor's clock has begun. */
    private final PriorityQueue<Pending> pending =
            new PriorityQueue<>(Comparator.comparingLong(Pending::time).thenComparingLong(Pending::order));

    private final Set<Flow> busy = new LinkedHashSet<>();
    private final Chance ties;

    /** The true time at which play begins. */
    private long zero = Nanos.NEVER;

    private long beforePlay;
    private long scheduled;

    /** Until then, the monitor's clock has work from before it began, which no flow knows of. */
    private long handshakesUntil = -1;

    VirtualNetwork(RunMonitor monitor, IntFunction<SteppedProgram> programs, Chance ties, Wiretap wiretap) {
        this.monitor = monitor;
        this.programs = programs;
        this.ties = ties;
        this.wiretap = wiretap;
    }

    /** How far any program may run ahead of the others: nothing that they send can reach it sooner. */
    static long lookahead(Scenario scenario) {
        List<Network> layers = scenario.timeline().stream()
                .flatMap(entry -> entry.find(TimelineSettings.NETWORK).stream())
                .toList();
        long least = scenario.groups().stream()
                .mapToLong(group -> LeastDelay.of(group.network(), layers))
                .min()
                .orElseThrow();
        return Math.min(LONGEST_LOOKAHEAD, least + SYSTEM_DELAY);
    }

    /** The lead-in starts now, and the links take over. */
    void begin() {
        zero = beforePlay + RunMonitor.LEAD_IN;
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            at(next.time, next.action);
            handshakesUntil = next.time;
        }
    }

    boolean begun() {
        return zero != Nanos.NEVER;
    }

    long now() {
        return begun() ? trueTime(linkTime()) : beforePlay;
    }

    long linkTime() {
        return monitor.clock().now();
    }

    long linkTime(long trueTime) {
        return trueTime - zero;
    }

    long trueTime(long linkTime) {
        return linkTime >= Nanos.NEVER ? Nanos.NEVER : linkTime + zero;
    }

    /** Plays all that is due before this time. */
    void runUntil(long time) {
        if (begun()) {
            monitor.clock().runUntil(linkTime(time));
            return;
        }
        while (!pending.isEmpty() && pending.element().time < time) {
            Pending next = pending.remove();
            beforePlay = next.time;
            next.action.run();
        }
        beforePlay = Math.max(beforePlay, time);
    }

    void at(long time, Runnable action) {
        if (begun()) {
            monitor.clock().at(linkTime(time), action);
        } else {
            pending.add(new Pending(time, scheduled++, action));
        }
    }

    long plainDelay(int player, Direction direction) {
        return monitor.player(player).network().delayNanos(direction);
    }

    Link open(int player, Transport transport) {
        return monitor.player(player).open(transport);
    }

    void busy(Flow flow) {
        busy.add(flow);
    }

    /** When the network next has work. */
    long dueAt() {
        long due = pending.isEmpty() ? Nanos.NEVER : pending.element().time;
        due = now() <= handshakesUntil ? now() : due;
        for (Iterator<Flow> flows = busy.iterator(); flows.hasNext(); ) {
            long next = flows.next().dueAt();
            if (next == Nanos.NEVER) {
                flows.remove();
            }
            due = Math.min(due, next);
        }
        return due;
    }

    /** Gives the programs all that they are to have before the horizon. */
    void foresee(long horizon) {
        busy.forEach(flow -> flow.foresee(horizon - SYSTEM_DELAY));
    }

    void deliver(Flow flow, Direction direction, Frame frame, long number) {
        // Arrivals at one instant are ordered by chance, so that no seat always wins a tie.
        long rank = (ties.split(flow.player).split(frame.time()).nextLong() << 20) | flow.source;
        wiretap.delivering(flow, direction, frame);
        programs.apply(direction == Direction.UP ? RunMonitor.SERVER : flow.player)
                .deliver(frame, rank, number);
    }
}
