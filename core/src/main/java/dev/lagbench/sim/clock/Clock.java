package dev.lagbench.sim.clock;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Virtual time and what is due in it. Events fire in order of time, and ties in the order of scheduling.
 *
 * <p>Nearly every event is a tick or an arrival that is due soon. Those wait in a timing wheel, at constant cost
 * however many there are. The rest wait in a heap.
 */
public final class Clock {
    /** The wheel reaches about 134ms ahead. */
    private static final int REACH_BITS = 27;

    private static final int SLOTS_PER_HOST = 16;

    /** A word of {@link #occupied} has the bits of 64 slots. */
    private static final int WORD_BITS = 6;

    /** A slot is a sorted list, so what would lie deeper in it than this goes to the heap. */
    private static final int DEEPEST = 8;

    private final PriorityQueue<Event> heap = new PriorityQueue<>(new Sooner());
    private long heapDueAt = Long.MAX_VALUE;

    private final @Nullable Event[] slots;

    /** A bit for each slot that holds an event. */
    private final long[] occupied;

    private final int slotBits;
    private int inWheel;

    /** The earliest slot that holds an event, counted from time zero. It is found early, while an event fires. */
    private long firstSlot = Long.MAX_VALUE;

    private long now;
    private long scheduled;

    /** The start may be negative. The number of hosts only sizes the wheel. */
    public Clock(long start, int hosts) {
        now = start;
        slots = new Event[Math.max(Long.SIZE, Integer.highestOneBit(hosts * SLOTS_PER_HOST))];
        occupied = new long[slots.length / Long.SIZE];
        slotBits = REACH_BITS - Integer.numberOfTrailingZeros(slots.length);
    }

    public long now() {
        return now;
    }

    public void schedule(long at, Event event) {
        add(at, scheduled++, event);
    }

    /** It fires before all that {@link #schedule} puts at the same time, and among its like in order of rank. */
    public void scheduleFirst(long at, long rank, Event event) {
        add(at, rank | Long.MIN_VALUE, event);
    }

    public void at(long at, Runnable action) {
        schedule(at, new Event() {
            @Override
            protected void fire() {
                action.run();
            }
        });
    }

    private void add(long at, long order, Event event) {
        if (at < now || event.pending) {
            throw refusal(at);
        }
        event.dueAt = at;
        event.order = order;
        event.pending = true;
        if ((at >> slotBits) - (now >> slotBits) >= slots.length || !addToWheel(event)) {
            heap.add(event);
            heapDueAt = Math.min(heapDueAt, at);
        }
    }

    private boolean addToWheel(Event event) {
        int slot = slotOf(event.dueAt);
        Event before = slots[slot];
        if (before == null || event.precedes(before)) {
            event.next = before;
            slots[slot] = event;
            occupied[slot >> WORD_BITS] |= 1L << slot;
        } else {
            for (int depth = 0; before.next != null && before.next.precedes(event); before = before.next) {
                if (++depth == DEEPEST) {
                    return false;
                }
            }
            event.next = before.next;
            before.next = event;
        }
        inWheel++;
        firstSlot = Math.min(firstSlot, event.dueAt >> slotBits);
        return true;
    }

    private int slotOf(long time) {
        return (int) (time >> slotBits) & (slots.length - 1);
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
        int slot = (int) firstSlot & (slots.length - 1);
        Event event = slots[slot];
        if (event != null && event.dueAt < end && (event.dueAt < heapDueAt || event.precedes(heap.element()))) {
            inWheel--;
            slots[slot] = event.next;
            occupied[slot >> WORD_BITS] ^= event.next == null ? 1L << slot : 0;
            firstSlot = inWheel == 0 ? Long.MAX_VALUE : firstSlot + ((firstOccupied(slot) - slot) & (slots.length - 1));
        } else if (heapDueAt < end) {
            event = heap.remove();
            heapDueAt = heap.isEmpty() ? Long.MAX_VALUE : heap.element().dueAt;
        } else {
            return false;
        }
        now = event.dueAt;
        event.pending = false;
        event.fire();
        return true;
    }

    /** Going round the wheel from this slot. */
    private int firstOccupied(int from) {
        int word = from >> WORD_BITS;
        long bits = occupied[word] & (-1L << from);
        while (bits == 0) {
            word = (word + 1) & (occupied.length - 1);
            bits = occupied[word];
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }

    private static final class Sooner implements Comparator<Event> {
        @Override
        public int compare(Event a, Event b) {
            return a.dueAt == b.dueAt ? Long.compare(a.order, b.order) : Long.compare(a.dueAt, b.dueAt);
        }
    }
}
