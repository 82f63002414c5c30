package dev.lagbench.programs.proxy;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import java.io.IOException;
import java.nio.channels.SocketChannel;

/**
 * A client's connection and the one to the target that it leads to. The system completes the client's handshake at
 * once, so the handshake is played over the link before either socket is read.
 */
final class TcpFlow {
    private final ListeningPort port;
    private final FlowLink link;
    private final TcpEnd client;
    private final TcpEnd server;

    private TcpFlow(ListeningPort port, SocketChannel accepted, SocketChannel toTarget) throws IOException {
        this.port = port;
        link = new FlowLink(port.context, port.links, Transport.TCP, this::arrived);
        client = new TcpEnd(port, this, accepted, Direction.UP);
        server = new TcpEnd(port, this, toTarget, Direction.DOWN);
    }

    static TcpFlow open(ListeningPort port, SocketChannel accepted) throws IOException {
        SocketChannel toTarget = SocketChannel.open(Sockets.familyOf(port.target));
        try {
            TcpFlow flow = new TcpFlow(port, accepted, toTarget);
            flow.send(Direction.UP, new Message(Message.Kind.SYN));
            return flow;
        } catch (IOException e) {
            Sockets.close(toTarget);
            throw e;
        }
    }

    /** The end that messages in this direction are written to. */
    TcpEnd receiver(Direction direction) {
        return direction == Direction.UP ? server : client;
    }

    void send(Direction direction, Message message) {
        if (receiver(direction).expect(message) && !link.send(direction, message)) {
            throw new IllegalStateException("the TCP model refused a message that the proxy had read");
        }
    }

    private void arrived(Direction direction, Message message) {
        message.arrived = true;
        receiver(direction).arrived(message);
    }

    /** The target's answer to the handshake has reached the client. */
    void established() {
        client.startReading();
        // The handshake's last ack takes the plain delay. As a message it would hold up the first data under Nagle.
        port.context.scheduler.after(port.links.delayNanos(Direction.UP), server::startReading);
    }

    void endClosed() {
        if (client.isClosed() && server.isClosed()) {
            port.forget(this);
        }
    }

    void resetIfIdle() {
        if (link.idleNanos() >= Limits.TCP_IDLE_NANOS) {
            client.reset();
            server.reset();
        }
    }
}
