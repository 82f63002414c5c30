package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.link.Link;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** One UDP flow or TCP connection between a player and the server, and the link that it crosses. */
final class Flow {
    /** Beyond this, what is written waits at the sender, as in a full socket. It is below what the TCP model refuses. */
    private static final long MOST_ON_THE_LINK = 2 << 20;

    private static final long MOST_WAITING = 64 << 20;

    /** What the receiver will be told, and what the sender's own system does in answer when it arrives. */
    static final class Message extends Packet {
        final @Nullable Frame frame;
        final Runnable onArrival;
        long number;
        int told;
        int polled;

        Message(int bytes, @Nullable Frame frame, Runnable onArrival) {
            super(bytes);
            this.frame = frame;
            this.onArrival = onArrival;
        }
    }

    /** One direction. */
    private static final class Way {
        final ArrayDeque<Message> waiting = new ArrayDeque<>();
        long waitingBytes;
        long onTheLink;
        long lastTold;
        long sent;
    }

    final int player;
    final Transport transport;

    /** The port that the server sees it come from. No two flows have the same. */
    final int source;

    final int serverPort;
    private final VirtualNetwork network;
    private final Way up = new Way();
    private final Way down = new Way();
    private @Nullable Link link;
    private long pollsAt = Nanos.NEVER;

    Flow(VirtualNetwork network, int player, Transport transport, int source, int serverPort) {
        this.network = network;
        this.player = player;
        this.transport = transport;
        this.source = source;
        this.serverPort = serverPort;
    }

    void send(Direction direction, int bytes, Frame frame) {
        send(direction, new Message(bytes, frame, () -> {}));
    }

    void send(Direction direction, Message message) {
        Way way = way(direction);
        message.number = way.sent++;
        if (!network.begun()) {
            long arrival = network.now() + network.plainDelay(player, direction);
            tell(direction, message, arrival);
            network.at(arrival, message.onArrival);
            return;
        }
        if (link == null) {
            link = network.open(player, transport);
        }
        way.waiting.add(message);
        way.waitingBytes += message.payloadBytes();
        if (way.waitingBytes > MOST_WAITING) {
            throw new CodeFailure("a program wrote over 64MB more to a connection than its link could carry. On the"
                    + " virtual clock a write never waits; use 'clock: real' to test that.");
        }
        release(direction, link);
        watch(link);
    }

    private void release(Direction direction, Link open) {
        Way way = way(direction);
        while (!way.waiting.isEmpty() && way.onTheLink < MOST_ON_THE_LINK) {
            Message message = way.waiting.remove();
            way.waitingBytes -= message.payloadBytes();
            way.onTheLink += transport == Transport.TCP ? message.payloadBytes() : 0;
            pipe(open, direction).send(message, network.linkTime());
        }
    }

    private Way way(Direction direction) {
        return direction == Direction.UP ? up : down;
    }

    private static Pipe pipe(Link open, Direction direction) {
        return direction == Direction.UP ? open.up() : open.down();
    }

    private void watch(Link open) {
        long next = network.trueTime(Math.min(open.up().nextEvent(), open.down().nextEvent()));
        if (next < pollsAt) {
            pollsAt = next;
            network.busy(this);
            network.at(next, () -> poll(open, next));
        }
    }

    private void poll(Link open, long due) {
        // An event cannot be cancelled, so one that an earlier event has replaced does nothing.
        if (due != pollsAt) {
            return;
        }
        for (Direction direction : Direction.values()) {
            Pipe pipe = pipe(open, direction);
            for (Packet packet = pipe.poll(network.linkTime());
                    packet != null;
                    packet = pipe.poll(network.linkTime())) {
                Message message = (Message) packet;
                if (++message.polled > message.told) {
                    tell(direction, message, network.now());
                }
                way(direction).onTheLink -= transport == Transport.TCP ? message.payloadBytes() : 0;
                message.onArrival.run();
            }
            release(direction, open);
        }
        pollsAt = Nanos.NEVER;
        watch(open);
    }

    /** When its link next has work. */
    long dueAt() {
        return pollsAt;
    }

    /** Tells the receivers of all that arrives before this time, so that they can run ahead of the link. */
    void foresee(long until) {
        Link open = link;
        if (open == null || pollsAt >= until) {
            return;
        }
        for (Direction direction : Direction.values()) {
            IdentityHashMap<Message, Integer> copies = new IdentityHashMap<>();
            pipe(open, direction).foresee(network.linkTime(until), (packet, arrival) -> {
                Message message = (Message) packet;
                if (message.polled + copies.merge(message, 1, Integer::sum) > message.told) {
                    tell(direction, message, network.trueTime(arrival));
                }
            });
        }
    }

    private void tell(Direction direction, Message message, long arrival) {
        Way way = way(direction);
        message.told++;
        // What a stream sent before the link took over may still be on its way.
        way.lastTold = transport == Transport.TCP ? Math.max(way.lastTold, arrival) : arrival;
        Frame frame = message.frame;
        if (frame != null) {
            network.deliver(this, direction, frame.at(way.lastTold + VirtualNetwork.SYSTEM_DELAY), message.number);
        }
    }
}
