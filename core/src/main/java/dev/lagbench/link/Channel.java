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
 * Carries datagrams one way and measures them. A packet costs no event: it waits here, in a ring that is sorted by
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

    private Packet[] ring = new Packet[8];
    private int head;
    private int tail;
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
        if (tail - head == ring.length) {
            grow();
        }
        int place = tail++;
        while (place != head && at(place - 1).arrivesAt > packet.arrivesAt) {
            Packet overtaken = at(place - 1);
            overtaken.reordered = true;
            put(place--, overtaken);
        }
        put(place, packet);
        if (place == head) {
            nextArrival = packet.arrivesAt;
            if (wake != null) {
                wake.run();
            }
        }
    }

    private Packet at(int place) {
        return ring[place & (ring.length - 1)];
    }

    private void put(int place, Packet packet) {
        ring[place & (ring.length - 1)] = packet;
    }

    private void grow() {
        Packet[] larger = new Packet[ring.length * 2];
        for (int place = head; place != tail; place++) {
            larger[place & (larger.length - 1)] = at(place);
        }
        ring = larger;
    }

    @Override
    public @Nullable Packet poll(long now) {
        if (nextArrival > now || head == tail) {
            return null;
        }
        Packet packet = at(head);
        if (!packet.delivered) {
            deliver(packet);
        }
        if (--packet.copies == 0) {
            nextArrival = ++head == tail ? Nanos.NEVER : at(head).arrivesAt;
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
        int dropped = 0;
        while (room + dropped < tail - head && at(head + room + dropped).arrivesAt <= now) {
            Packet extra = at(head + room + dropped++);
            // The link did deliver it.
            deliver(extra);
            extra.copies = 0;
            listener.lost(extra, Loss.BACKLOG);
            if (tap != null) {
                tap.overflowed(extra);
            }
        }
        for (int kept = room - 1; dropped > 0 && kept >= 0; kept--) {
            put(head + kept + dropped, at(head + kept));
        }
        head += dropped;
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
        for (int place = head; place != tail; place++) {
            if (!at(place).delivered && wanted.test(at(place))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean drained() {
        return !holds(this::counts);
    }

    @Override
    public Optional<String> audit() {
        long waiting = 0;
        for (int place = head; place != tail; place++) {
            waiting += at(place).delivered ? 0 : 1;
        }
        return everSent == everLost + everDelivered + waiting
                ? Optional.empty()
                : Optional.of(everSent + " packets were sent " + direction.key() + ", but " + everLost + " were lost, "
                        + everDelivered + " were delivered and " + waiting + " are waiting");
    }
}
