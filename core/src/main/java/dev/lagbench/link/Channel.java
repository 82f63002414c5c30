package dev.lagbench.link;

import dev.lagbench.measure.Count;
import dev.lagbench.measure.Meter;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.Samples;
import dev.lagbench.time.Nanos;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams one way and measures them. A packet costs no event: it waits here, in a list that is sorted by
 * arrival from its tail, until the receiver looks.
 */
final class Channel implements Pipe {
    private final Direction direction;
    private final int headerBytes;
    private final Wire wire;
    private final PacketListener listener;
    private final long playEnd;

    private final Count packets;
    private final Count bytes;
    private final Count lost;
    private final Count duplicated;
    private final Count reordered;
    /** Absent where the packets are segments, since a delay belongs to a message. */
    private final @Nullable Samples delay;

    private @Nullable Packet first;
    private @Nullable Packet last;
    private long nextArrival = Nanos.NEVER;
    private @Nullable Runnable wake;
    private @Nullable Tap tap;

    // Unlike the metrics, these cover the warm-up and the settling too.
    private long everSent;
    private long everLost;
    private long everDelivered;

    Channel(Direction direction, Transport transport, Wire wire, long playEnd, Meter meter, PacketListener listener) {
        this.direction = direction;
        this.headerBytes = transport.headerBytes;
        this.wire = wire;
        this.playEnd = playEnd;
        this.listener = listener;
        Metrics.Traffic traffic = direction == Direction.UP ? Metrics.UP : Metrics.DOWN;
        packets = meter.of(traffic.packets());
        bytes = meter.of(traffic.bytes());
        lost = meter.of(traffic.lost());
        duplicated = meter.of(traffic.duplicated());
        reordered = meter.of(traffic.reordered());
        delay = transport == Transport.UDP ? meter.of(traffic.delay()) : null;
    }

    @Override
    public void send(Packet packet, long now) {
        if (packet.onItsWay()) {
            throw new IllegalArgumentException("this packet is already on its way");
        }
        everSent++;
        packet.sentAt = now;
        packet.arrivesAt = wire.carry(now, headerBytes + packet.payloadBytes);
        if (tap != null) {
            tell(tap, packet);
        }
        if (counts(packet)) {
            packets.increment();
            bytes.add((long) headerBytes + packet.payloadBytes);
        }
        if (packet.arrivesAt == Nanos.NEVER) {
            lose(packet);
            return;
        }
        packet.copies = wire.duplicated() ? (byte) 2 : (byte) 1;
        packet.delivered = false;
        packet.reordered = wire.heldBack();
        enqueue(packet);
    }

    private void tell(Tap listening, Packet packet) {
        listening.carried(packet, packet.arrivesAt == Nanos.NEVER ? wire.lostTo() : null, wire.met());
    }

    @Override
    public void tap(Tap listening) {
        tap = listening;
    }

    /** Whether it was sent during play. */
    boolean counts(Packet packet) {
        return packet.sentAt >= 0 && packet.sentAt < playEnd;
    }

    private void lose(Packet packet) {
        everLost++;
        if (counts(packet)) {
            lost.increment();
        }
        listener.lost(packet, wire.lostTo());
    }

    private void enqueue(Packet packet) {
        Packet after = null;
        Packet before = last;
        while (before != null && before.arrivesAt > packet.arrivesAt) {
            before.reordered = true;
            after = before;
            before = before.earlier;
        }
        join(packet, after);
        join(before, packet);
        if (before == null && wake != null) {
            wake.run();
        }
    }

    /** Makes two packets neighbours. Null stands for either end of the list. */
    private void join(@Nullable Packet before, @Nullable Packet after) {
        if (before == null) {
            first = after;
            nextArrival = after == null ? Nanos.NEVER : after.arrivesAt;
        } else {
            before.later = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.earlier = before;
        }
    }

    @Override
    public @Nullable Packet poll(long now) {
        Packet packet = first;
        if (nextArrival > now || packet == null) {
            return null;
        }
        if (!packet.delivered) {
            deliver(packet);
        }
        if (--packet.copies == 0) {
            join(null, packet.later);
            packet.later = null;
        }
        return packet;
    }

    private void deliver(Packet packet) {
        packet.delivered = true;
        everDelivered++;
        if (counts(packet)) {
            if (delay != null) {
                delay.addNanos(packet.arrivesAt - packet.sentAt);
            }
            if (packet.reordered) {
                reordered.increment();
            }
            if (packet.copies > 1) {
                duplicated.increment();
            }
        }
    }

    @Override
    public void dropBacklog(long now, int room) {
        int seen = 0;
        for (Packet packet = first; packet != null && packet.arrivesAt <= now; packet = packet.later) {
            if (++seen > room) {
                drop(packet);
            }
        }
    }

    private void drop(Packet unread) {
        // The link did deliver it.
        deliver(unread);
        unread.copies = 0;
        join(unread.earlier, unread.later);
        listener.lost(unread, Loss.BACKLOG);
        if (tap != null) {
            tap.overflowed(unread);
        }
    }

    @Override
    public long nextArrival() {
        return nextArrival;
    }

    @Override
    public void onEarlierArrival(Runnable action) {
        wake = action;
    }

    @Override
    public boolean holds(Predicate<Packet> wanted) {
        for (Packet packet = first; packet != null; packet = packet.later) {
            if (!packet.delivered && wanted.test(packet)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean drained(long now) {
        return !holds(this::counts);
    }

    @Override
    public Optional<String> audit() {
        long waiting = 0;
        for (Packet packet = first; packet != null; packet = packet.later) {
            waiting += packet.delivered ? 0 : 1;
        }
        return everSent == everLost + everDelivered + waiting
                ? Optional.empty()
                : Optional.of(everSent + " packets were sent " + direction.key() + ", but " + everLost + " were lost, "
                        + everDelivered + " were delivered and " + waiting + " are waiting");
    }
}
