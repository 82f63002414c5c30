package dev.lagbench.link.pipe;

import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries messages one way, by either transport. Times must not fall from call to call, on either pipe of a link. */
public interface Pipe {
    void send(Packet packet, long now);

    /** The next message that has arrived by now, if any. A duplicate is the same message again. */
    @Nullable
    Packet poll(long now);

    /** Loses the messages that have arrived beyond the first few, if the transport does so when nobody reads. */
    void dropBacklog(long now, int room);

    /** A time before which {@link #poll} gives nothing, or {@link dev.lagbench.settings.Nanos#NEVER}. */
    long nextArrival();

    /**
     * When a poll next has work, if only to play the transport's own acks and timers. Links that share a path must be
     * polled then, or that work would reach the path after later packets.
     */
    default long nextEvent() {
        return nextArrival();
    }

    /**
     * Tells, in order and with its time of arrival, of each message that {@link #poll} will give before the given time,
     * unless something that is sent from now on gets there first. A duplicate is told twice. It changes nothing.
     */
    void foresee(long until, ObjLongConsumer<Packet> each);

    /** Runs the action whenever a send may bring {@link #nextArrival} forward, for a receiver that wakes on arrival. */
    void onEarlierArrival(Runnable action);

    /** Whether such a message is on its way, or has arrived and is yet to be polled. It looks at each in turn. */
    boolean holds(Predicate<Packet> wanted);

    /** Whether everything that the listener {@link TrafficListener#awaits awaits} has been lost or polled. */
    boolean drained(long now);

    /** What is wrong, unless everything that was sent is lost, delivered or waiting. */
    Optional<String> audit();

    /** Has a recorder listen from now on. */
    void tap(Tap tap);
}
