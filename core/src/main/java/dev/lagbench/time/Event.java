package dev.lagbench.time;

/** Something that happens at a time on a {@link Clock}. It may be scheduled again once it has fired. */
public abstract class Event {
    long dueAt;
    long order;
    boolean pending;

    protected abstract void fire();

    final boolean precedes(Event other) {
        return dueAt < other.dueAt || (dueAt == other.dueAt && order < other.order);
    }
}
