package dev.lagbench.link.path;

import java.util.PriorityQueue;

/** Counts what waits in a queue, from when each thing will leave it. */
final class QueueOccupancy {
    private record Waiting(long leavesAt, int size) implements Comparable<Waiting> {
        @Override
        public int compareTo(Waiting other) {
            return Long.compare(leavesAt, other.leavesAt);
        }
    }

    private final PriorityQueue<Waiting> waiting = new PriorityQueue<>();
    private long total;

    /** The sum of the sizes that have yet to leave. Times must not fall from call to call. */
    long at(long now) {
        while (!waiting.isEmpty() && waiting.element().leavesAt() <= now) {
            total -= waiting.remove().size();
        }
        return total;
    }

    void add(long leavesAt, int size) {
        waiting.add(new Waiting(leavesAt, size));
        total += size;
    }
}
