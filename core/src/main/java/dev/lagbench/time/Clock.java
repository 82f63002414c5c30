package dev.lagbench.time;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Virtual time and what is due in it. Events fire in order of time, and ties in the order of scheduling.
 *
 * <p>Most events are ticks that re-arm one period ahead, behind all the others. They wait in a list that is sorted
 * from its tail, at constant cost however many there are. The rest wait in a heap.
 */
public final class Clock {
    private final PriorityQueue<Event> heap = new PriorityQueue<>(new Sooner());
    private @Nullable Event firstTick;
    private @Nullable Event lastTick;
    private long now;
    private long scheduled;

    /** The start may be negative. */
    public Clock(long start) {
        now = start;
    }

    public long now() {
        return now;
    }

    public void schedule(long at, Event event) {
        arm(at, event);
        heap.add(event);
    }

    public void at(long at, Runnable action) {
        schedule(at, new Event() {
            @Override
            protected void fire() {
                action.run();
            }
        });
    }

    /** The same as {@link #schedule}, at a cost of one step for each tick that is due later than this one. */
    public void scheduleTick(long at, Event event) {
        arm(at, event);
        Event before = lastTick;
        Event after = null;
        while (before != null && before.dueAt > at) {
            after = before;
            before = before.earlier;
        }
        event.earlier = before;
        event.later = after;
        if (before == null) {
            firstTick = event;
        } else {
            before.later = event;
        }
        if (after == null) {
            lastTick = event;
        } else {
            after.earlier = event;
        }
    }

    private void arm(long at, Event event) {
        if (at < now || event.pending) {
            throw refusal(at);
        }
        event.dueAt = at;
        event.order = scheduled++;
        event.pending = true;
    }

    private IllegalArgumentException refusal(long at) {
        return new IllegalArgumentException(
                at < now
                        ? "cannot schedule at " + at + "ns, as it is " + now + "ns"
                        : "the event is already scheduled");
    }

    /** Fires every event that is due before the end, and then stands at the end. Time never runs backwards. */
    public void runUntil(long end) {
        while (fireNextBefore(end)) {
            // The step is a method of its own so that the JIT compiles it whole, not in the middle of this loop.
        }
        now = Math.max(now, end);
    }

    private boolean fireNextBefore(long end) {
        Event tick = firstTick;
        Event other = heap.peek();
        Event next = other == null || (tick != null && tick.precedes(other)) ? tick : other;
        if (next == null || next.dueAt >= end) {
            return false;
        }
        if (next == other) {
            heap.remove();
        } else {
            removeFirstTick(next);
        }
        now = next.dueAt;
        next.pending = false;
        next.fire();
        return true;
    }

    private void removeFirstTick(Event tick) {
        Event second = tick.later;
        firstTick = second;
        if (second == null) {
            lastTick = null;
        } else {
            second.earlier = null;
        }
    }

    private static final class Sooner implements Comparator<Event> {
        @Override
        public int compare(Event a, Event b) {
            return a.dueAt == b.dueAt ? Long.compare(a.order, b.order) : Long.compare(a.dueAt, b.dueAt);
        }
    }
}
