package dev.lagbench.programs.proxy;

import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the proxy's timers as real time passes. Its times count from the proxy's start, so timers outlast the moment
 * when a run's clock begins. That clock is advanced to each timer's own time first, so links see times that never fall.
 */
final class Scheduler {
    private record Timer(long at, long order, Runnable action) implements Comparable<Timer> {
        @Override
        public int compareTo(Timer other) {
            return at == other.at ? Long.compare(order, other.order) : Long.compare(at, other.at);
        }
    }

    /** The clock reads zero at this time of the scheduler's. */
    private record Begun(Clock clock, long zero) {}

    private final PriorityQueue<Timer> timers = new PriorityQueue<>();
    private final LongSupplier nanoTime;
    private final long start;
    private volatile @Nullable Begun begun;
    private long now;
    private long scheduled;

    Scheduler(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
    }

    /** Any thread may call it. */
    void begin(Clock clock) {
        if (hasBegun()) {
            throw new IllegalStateException("the proxy has already begun");
        }
        begun = new Begun(clock, realTime() - clock.now());
    }

    boolean hasBegun() {
        return begun != null;
    }

    private Begun begun() {
        Begun known = begun;
        if (known == null) {
            throw new IllegalStateException("the proxy has not begun");
        }
        return known;
    }

    private long realTime() {
        return nanoTime.getAsLong() - start;
    }

    /** Any thread may call it. */
    long realTimeOnClock() {
        long zero = begun().zero;
        return realTime() - zero;
    }

    /** How far the timers have been run. */
    long now() {
        return now;
    }

    /** How far the clock has been advanced. */
    long nowOnClock() {
        return begun().clock.now();
    }

    void after(long nanos, Runnable action) {
        timers.add(new Timer(now + nanos, scheduled++, action));
    }

    void atTimeOnClock(long time, Runnable action) {
        after(Math.max(0, time + begun().zero - now), action);
    }

    long untilNext() {
        return timers.isEmpty() ? Nanos.NEVER : timers.element().at - realTime();
    }

    /** Runs all that is due by the present. A timer must not call it. */
    void catchUp() {
        long present = realTime();
        while (!timers.isEmpty() && timers.element().at <= present) {
            Timer timer = timers.remove();
            advance(timer.at);
            timer.action.run();
        }
        advance(present);
    }

    private void advance(long time) {
        now = time;
        Begun known = begun;
        if (known != null) {
            known.clock.runUntil(time - known.zero);
        }
    }
}
