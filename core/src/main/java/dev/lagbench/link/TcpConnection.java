package dev.lagbench.link;

import dev.lagbench.measure.Meter;
import dev.lagbench.measure.Metrics;
import dev.lagbench.time.Nanos;
import java.util.Set;

/**
 * Both ends' TCP, which runs whether or not their games do. Its arrivals and timers cost no event on the clock: each
 * send or poll first plays those that have come due, in order and at their own times.
 */
final class TcpConnection {
    /** A lost segment is the transport's own business: no message is lost with it. */
    static final PacketListener UNHEARD = (packet, why) -> {};

    private final End client;
    private final End server;
    private long nextEvent = Nanos.NEVER;

    /** The channels carry segments. */
    TcpConnection(Network network, Channel up, Channel down, Meter meter, Set<String> touched) {
        TcpStream upStream = new TcpStream(this, Direction.UP, up, meter.of(Metrics.UP.delay()));
        TcpStream downStream = new TcpStream(this, Direction.DOWN, down, meter.of(Metrics.DOWN.delay()));
        TcpReceiver atClient = new TcpReceiver();
        TcpReceiver atServer = new TcpReceiver();
        TcpSender fromClient = new TcpSender(up, atClient, network, meter.of(Metrics.UP.retransmitted()), touched);
        TcpSender fromServer = new TcpSender(down, atServer, network, meter.of(Metrics.DOWN.retransmitted()), touched);
        client = new End(fromClient, atClient, down, downStream);
        server = new End(fromServer, atServer, up, upStream);
    }

    Pipe pipe(Direction direction) {
        return direction == Direction.UP ? server.stream : client.stream;
    }

    /** Nothing arrives before this, unless something more is written. */
    long nextEvent() {
        return nextEvent;
    }

    void write(Direction direction, int bytes, long now) {
        advance(now);
        (direction == Direction.UP ? client : server).sender.write(bytes, now);
        nextEvent = Math.min(client.nextEvent(), server.nextEvent());
        client.stream.wake();
        server.stream.wake();
    }

    void advance(long now) {
        while (nextEvent <= now && nextEvent != Nanos.NEVER) {
            (client.nextEvent() == nextEvent ? client : server).step(nextEvent);
            nextEvent = Math.min(client.nextEvent(), server.nextEvent());
        }
    }

    /** One end, with the segments and the messages that come to it. */
    private record End(TcpSender sender, TcpReceiver receiver, Channel in, TcpStream stream) {
        long nextEvent() {
            return Math.min(in.nextArrival(), Math.min(receiver.ackDue(), sender.nextTimer()));
        }

        void step(long now) {
            if (in.poll(now) instanceof Segment segment) {
                take(segment, now);
            } else if (receiver.ackDue() <= now) {
                receiver.fellSilent();
                sender.sendAck(now);
            } else {
                sender.expire(now);
            }
        }

        private void take(Segment segment, long now) {
            if (segment.payloadBytes > 0) {
                receiver.take(segment, now);
                stream.deliver(receiver.inOrder(), now);
            }
            sender.hear(segment, now);
            // Data that the ack let out has carried the answer already.
            if (receiver.urgent()) {
                sender.sendAck(now);
            }
        }
    }
}
