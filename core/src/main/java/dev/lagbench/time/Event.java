package dev.lagbench.time;

import org.jspecify.annotations.Nullable;

/** Something that happens at a time on a {@link Clock}. It may be scheduled again once it has fired. */
public abstract class Event {
    long dueAt;
    long order;
    boolean pending;

    // Its neighbours while it waits among the ticks.
    @Nullable
    Event earlier;

    @Nullable
    Event later;

    protected abstract void fire();

    final boolean precedes(Event other) {
        return dueAt < other.dueAt || (dueAt == other.dueAt && order < other.order);
    }
}
