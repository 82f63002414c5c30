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
    private long heapDueAt = Long.MAX_VALUE;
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
        heapDueAt = Math.min(heapDueAt, at);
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
        Event after = null;
        Event before = lastTick;
        while (before != null && before.dueAt > at) {
            after = before;
            before = before.earlier;
        }
        join(event, after);
        join(before, event);
    }

    /** Makes two ticks neighbours. Null stands for either end of the list. */
    private void join(@Nullable Event before, @Nullable Event after) {
        if (before == null) {
            firstTick = after;
        } else {
            before.later = after;
        }
        if (after == null) {
            lastTick = before;
        } else {
            after.earlier = before;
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
        if (tick != null && tick.dueAt < end && (tick.dueAt < heapDueAt || tick.precedes(heap.element()))) {
            join(null, tick.later);
            fire(tick);
            return true;
        }
        if (heapDueAt >= end) {
            return false;
        }
        Event other = heap.remove();
        heapDueAt = heap.isEmpty() ? Long.MAX_VALUE : heap.element().dueAt;
        fire(other);
        return true;
    }

    private void fire(Event event) {
        now = event.dueAt;
        event.pending = false;
        event.fire();
    }

    private static final class Sooner implements Comparator<Event> {
        @Override
        public int compare(Event a, Event b) {
            return a.dueAt == b.dueAt ? Long.compare(a.order, b.order) : Long.compare(a.dueAt, b.dueAt);
        }
    }
}
