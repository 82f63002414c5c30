package dev.lagbench.link;

import dev.lagbench.measure.Samples;
import dev.lagbench.time.Nanos;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one direction of a TCP connection, from their sending until they are polled. Segments hold only
 * positions in the stream, so a message is kept here once however often it is sent.
 */
final class TcpStream implements Pipe {
    private final TcpConnection connection;
    private final Direction direction;
    private final Channel segments;
    private final Samples delay;

    /** The messages that have yet to arrive whole. The first starts at {@link #deliveredBytes}. */
    private final ArrayDeque<Packet> awaited = new ArrayDeque<>();

    private final ArrayDeque<Packet> arrived = new ArrayDeque<>();

    private long deliveredBytes;
    private long everSent;
    private long everPolled;
    private @Nullable Runnable wake;

    TcpStream(TcpConnection connection, Direction direction, Channel segments, Samples delay) {
        this.connection = connection;
        this.direction = direction;
        this.segments = segments;
        this.delay = delay;
    }

    /** A stream cannot carry an empty message. */
    private static int bytes(Packet packet) {
        return Math.max(1, packet.payloadBytes);
    }

    @Override
    public void send(Packet packet, long now) {
        if (packet.onItsWay()) {
            throw new IllegalArgumentException("this packet is already on its way");
        }
        everSent++;
        packet.copies = 1;
        packet.sentAt = now;
        packet.arrivesAt = Nanos.NEVER;
        awaited.add(packet);
        connection.write(direction, bytes(packet), now);
    }

    /** The receiver now has every byte before this position. */
    void deliver(long position, long now) {
        while (!awaited.isEmpty() && deliveredBytes + bytes(awaited.getFirst()) <= position) {
            Packet packet = awaited.remove();
            arrived.add(packet);
            deliveredBytes += bytes(packet);
            packet.arrivesAt = now;
            if (segments.counts(packet)) {
                delay.addNanos(now - packet.sentAt);
            }
        }
    }

    @Override
    public @Nullable Packet poll(long now) {
        connection.advance(now);
        Packet packet = arrived.poll();
        if (packet != null) {
            everPolled++;
            packet.copies = 0;
        }
        return packet;
    }

    @Override
    public void dropBacklog(long now, int room) {
        // What TCP has acknowledged, it keeps.
    }

    @Override
    public long nextArrival() {
        if (!arrived.isEmpty()) {
            return arrived.getFirst().arrivesAt;
        }
        return awaited.isEmpty() ? Nanos.NEVER : connection.nextEvent();
    }

    @Override
    public void onEarlierArrival(Runnable action) {
        wake = action;
    }

    void wake() {
        if (wake != null) {
            wake.run();
        }
    }

    @Override
    public boolean holds(Predicate<Packet> wanted) {
        return arrived.stream().anyMatch(wanted) || awaited.stream().anyMatch(wanted);
    }

    @Override
    public boolean drained() {
        return !holds(segments::counts) && segments.drained();
    }

    @Override
    public Optional<String> audit() {
        long waiting = (long) awaited.size() + arrived.size();
        if (everSent != everPolled + waiting) {
            return Optional.of(everSent + " messages were sent " + direction.key() + ", but " + everPolled
                    + " were delivered and " + waiting + " are waiting");
        }
        if (!awaited.isEmpty() && connection.nextEvent() == Nanos.NEVER) {
            return Optional.of("a message that was sent " + direction.key() + " is neither on its way nor due again");
        }
        return segments.audit();
    }
}
