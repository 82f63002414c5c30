package dev.lagbench.link.pipe;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.Fate;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.path.Wire;
import dev.lagbench.settings.Nanos;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams one way. Each waits here, in a list that is sorted by arrival from its tail, until it is polled.
 */
public final class DatagramPipe implements Pipe {
    private final Direction direction;
    private final int headerBytes;
    private final Wire wire;
    private final TrafficListener listener;
    /** False where the packets are TCP's segments. */
    private final boolean carriesMessages;

    private @Nullable Packet first;
    private @Nullable Packet last;
    private long nextArrival = Nanos.NEVER;
    private @Nullable Runnable wake;
    private @Nullable Tap tap;

    // For the audit.
    private long everSent;
    private long everLost;
    private long everDelivered;

    public DatagramPipe(Direction direction, Transport transport, Wire wire, TrafficListener listener) {
        this.direction = direction;
        this.headerBytes = transport.headerBytes;
        this.wire = wire;
        this.listener = listener;
        this.carriesMessages = transport == Transport.UDP;
    }

    public TrafficListener listener() {
        return listener;
    }

    @Override
    public void send(Packet packet, long now) {
        packet.depart(now);
        everSent++;
        int bytes = headerBytes + packet.payloadBytes;
        Fate fate = wire.carry(now, bytes);
        LossReason loss = fate.loss();
        packet.arrivesAt = fate.arrivesAt();
        if (tap != null) {
            tap.carried(packet, loss, fate.window());
        }
        listener.sent(packet, wire.withFragmentHeaders(bytes));
        if (loss != null) {
            lose(packet, loss);
            return;
        }
        packet.copies = fate.duplicated() ? (byte) 2 : (byte) 1;
        packet.delivered = false;
        packet.reordered = fate.heldBack();
        enqueue(packet);
    }

    @Override
    public void tap(Tap listening) {
        tap = listening;
    }

    private void lose(Packet packet, LossReason why) {
        everLost++;
        listener.lost(packet);
        if (carriesMessages) {
            listener.messageLost(packet, why);
        }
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
        listener.arrived(packet, packet.reordered, packet.copies > 1);
        if (carriesMessages) {
            listener.messageArrived(packet);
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
        listener.messageLost(unread, LossReason.BACKLOG);
        if (tap != null) {
            tap.overflowed(unread);
        }
    }

    @Override
    public void foresee(long until, ObjLongConsumer<Packet> each) {
        for (Packet packet = first; packet != null && packet.arrivesAt < until; packet = packet.later) {
            for (int copy = 0; copy < packet.copies; copy++) {
                each.accept(packet, packet.arrivesAt);
            }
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
        return !holds(listener::awaits);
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
