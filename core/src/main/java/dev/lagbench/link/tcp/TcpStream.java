package dev.lagbench.link.tcp;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.DatagramPipe;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.link.pipe.TrafficListener;
import dev.lagbench.settings.Nanos;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one direction of a TCP connection, from their sending until they are polled. Segments hold only
 * positions in the stream, so a message is kept here once however often it is sent.
 */
final class TcpStream implements Pipe {
    /** What Linux holds by default for a reader who has stopped: the largest tcp_wmem, and the first tcp_rmem. */
    static final int CAPACITY_BYTES = (4 << 20) + (128 << 10);

    private final TcpConnection connection;
    private final Direction direction;
    private final DatagramPipe segments;
    private final TcpReceiver receiver;
    private final TrafficListener listener;

    // A ring, by each message's number from 0: those below polled are gone, and those below delivered have arrived.
    private Packet[] ring = new Packet[16];
    private long polled;
    private long delivered;
    private long everSent;

    private long deliveredBytes;
    private long unreadBytes;
    private @Nullable Runnable wake;
    private @Nullable Tap tap;

    TcpStream(TcpConnection connection, Direction direction, DatagramPipe segments, TcpReceiver receiver) {
        this.receiver = receiver;
        this.connection = connection;
        this.direction = direction;
        this.segments = segments;
        this.listener = segments.listener();
    }

    /** A stream cannot carry an empty message. */
    private static int bytes(Packet packet) {
        return Math.max(1, packet.payloadBytes());
    }

    @Override
    public void send(Packet packet, long now) {
        packet.depart(now);
        if (unreadBytes >= CAPACITY_BYTES) {
            refuse(packet);
            return;
        }
        packet.setHeld(true);
        unreadBytes += bytes(packet);
        if (everSent - polled == ring.length) {
            grow();
        }
        ring[(int) everSent++ & (ring.length - 1)] = packet;
        if (tap != null) {
            tap.written(packet);
        }
        connection.write(direction, bytes(packet), now);
    }

    private void refuse(Packet packet) {
        if (tap != null) {
            tap.carried(packet, LossReason.SEND_BUFFER, null);
        }
        listener.faultMet(TcpConnection.BUFFERS_FULL);
        listener.messageLost(packet, LossReason.SEND_BUFFER);
    }

    private Packet at(long number) {
        return ring[(int) number & (ring.length - 1)];
    }

    private void grow() {
        Packet[] larger = new Packet[ring.length * 2];
        for (long number = polled; number < everSent; number++) {
            larger[(int) number & (larger.length - 1)] = at(number);
        }
        ring = larger;
    }

    /** The receiver now has every byte before this position. */
    void deliver(long position, long now) {
        while (deliveredBytes < position && deliveredBytes + bytes(at(delivered)) <= position) {
            Packet packet = at(delivered++);
            deliveredBytes += bytes(packet);
            packet.arrive(now);
            if (tap != null) {
                tap.delivered(packet);
            }
            listener.messageArrived(packet);
        }
    }

    @Override
    public @Nullable Packet poll(long now) {
        if (polled == delivered) {
            connection.advance(now);
            if (polled == delivered) {
                return null;
            }
        }
        Packet packet = at(polled++);
        packet.setHeld(false);
        unreadBytes -= bytes(packet);
        return packet;
    }

    @Override
    public void dropBacklog(long now, int room) {
        // What TCP has acknowledged, it keeps.
    }

    @Override
    public void foresee(long until, ObjLongConsumer<Packet> each) {
        for (long number = polled; number < delivered; number++) {
            each.accept(at(number), at(number).arrivesAt());
        }
        if (delivered < everSent && segments.nextArrival() < until) {
            segments.foresee(until, new Forecast(each));
        }
    }

    /** Gives the segments that are on their way to a copy of the receiver. */
    private final class Forecast implements ObjLongConsumer<Packet> {
        private final ObjLongConsumer<Packet> each;
        private final TcpReceiver copy = receiver.copy();
        private long next = delivered;
        private long position = deliveredBytes;

        Forecast(ObjLongConsumer<Packet> each) {
            this.each = each;
        }

        @Override
        public void accept(Packet segment, long arrival) {
            if (segment.payloadBytes() > 0) {
                copy.take((Segment) segment, arrival);
            }
            while (next < everSent && position + bytes(at(next)) <= copy.inOrder()) {
                position += bytes(at(next));
                each.accept(at(next++), arrival);
            }
        }
    }

    @Override
    public long nextArrival() {
        if (polled < delivered) {
            return at(polled).arrivesAt();
        }
        return delivered < everSent ? connection.nextEvent() : Nanos.NEVER;
    }

    @Override
    public long nextEvent() {
        return Math.min(nextArrival(), connection.nextEvent());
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
        for (long number = polled; number < everSent; number++) {
            if (wanted.test(at(number))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean drained(long now) {
        // The last bare acks wake no host, so nothing else would play them.
        connection.advance(now);
        return !holds(listener::awaits) && segments.drained(now);
    }

    @Override
    public Optional<String> audit() {
        if (delivered < everSent && connection.nextEvent() == Nanos.NEVER) {
            return Optional.of("a message that was sent " + direction.key() + " is neither on its way nor due again");
        }
        return segments.audit();
    }

    @Override
    public void tap(Tap listening) {
        tap = listening;
        segments.tap(listening);
    }
}
