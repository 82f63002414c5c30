package dev.lagbench.link.tcp;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.pipe.DatagramPipe;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.settings.Nanos;

/**
 * Both ends' TCP, which runs whether or not their games do. Its arrivals and timers cost no event on the clock: each
 * send or poll first plays those that have come due, in order and at their own times.
 */
public final class TcpConnection {
    /** The name of the fault that a full stream is. */
    public static final String BUFFERS_FULL = "tcp buffers";

    private final End client;
    private final End server;
    private long nextEvent = Nanos.NEVER;

    /** The channels carry segments. Their listeners hear of the messages too. */
    public TcpConnection(Network network, DatagramPipe up, DatagramPipe down) {
        TcpReceiver atClient = new TcpReceiver();
        TcpReceiver atServer = new TcpReceiver();
        TcpStream upStream = new TcpStream(this, Direction.UP, up, atServer);
        TcpStream downStream = new TcpStream(this, Direction.DOWN, down, atClient);
        TcpSender fromClient = new TcpSender(up, atClient, network, Direction.UP);
        TcpSender fromServer = new TcpSender(down, atServer, network, Direction.DOWN);
        client = new End(fromClient, atClient, down, downStream);
        server = new End(fromServer, atServer, up, upStream);
    }

    public Pipe pipe(Direction direction) {
        return direction == Direction.UP ? server.stream : client.stream;
    }

    /** Nothing arrives before this, unless something more is written. */
    long nextEvent() {
        return nextEvent;
    }

    void write(Direction direction, int bytes, long now) {
        advance(now);
        End end = direction == Direction.UP ? client : server;
        end.sender.write(bytes, now);
        acted(end);
        client.stream.wake();
        server.stream.wake();
    }

    void advance(long now) {
        if (nextEvent <= now) {
            playUntil(Math.min(now, Nanos.NEVER - 1));
        }
    }

    private void playUntil(long end) {
        while (nextEvent <= end) {
            long now = nextEvent;
            End due = client.in.nextArrival() == now || client.nextTimer == now ? client : server;
            due.step(now);
            acted(due);
        }
    }

    private void acted(End end) {
        end.nextTimer = Math.min(end.receiver.ackDue(), end.sender.nextTimer());
        nextEvent = Math.min(
                Math.min(client.in.nextArrival(), server.in.nextArrival()),
                Math.min(client.nextTimer, server.nextTimer));
    }

    /** One end, with the segments and the messages that come to it. */
    private static final class End {
        final TcpSender sender;
        final TcpReceiver receiver;
        final DatagramPipe in;
        final TcpStream stream;
        long nextTimer = Nanos.NEVER;

        End(TcpSender sender, TcpReceiver receiver, DatagramPipe in, TcpStream stream) {
            this.sender = sender;
            this.receiver = receiver;
            this.in = in;
            this.stream = stream;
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
            if (segment.payloadBytes() > 0) {
                receiver.take(segment, now);
                stream.deliver(receiver.inOrder(), now);
            }
            sender.hear(segment, now);
            // Data that the ack let out has carried the answer already. One read takes all that arrives together.
            if (receiver.urgent() || (receiver.dueOnRead() && in.nextArrival() > now)) {
                sender.sendAck(now);
            }
        }
    }
}
