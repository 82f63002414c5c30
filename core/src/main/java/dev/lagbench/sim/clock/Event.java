package dev.lagbench.sim.clock;

import org.jspecify.annotations.Nullable;

/** Something that happens at a time on a {@link Clock}. It may be scheduled again once it has fired. */
public abstract class Event {
    long dueAt;
    long order;
    boolean pending;

    /** The event after this one in its slot of the timing wheel. */
    @Nullable
    Event next;

    protected abstract void fire();

    /** Whether it is scheduled and has not fired. */
    public final boolean pending() {
        return pending;
    }

    final boolean precedes(Event other) {
        return dueAt < other.dueAt || (dueAt == other.dueAt && order < other.order);
    }
}
