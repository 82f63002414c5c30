package dev.lagbench.programs.proxy;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;

/** The datagrams between one source and the target. It has a socket of its own, so the target tells sources apart. */
final class UdpFlow {
    private final ListeningPort port;
    private final ProxyContext context;
    private final SocketAddress source;
    private final FlowLink link;

    /** It is not connected, since Java sends no empty datagram on a socket that is. */
    private final DatagramChannel toTarget;

    private int held;

    UdpFlow(ListeningPort port, SocketAddress source) throws IOException {
        this.port = port;
        this.context = port.context;
        this.source = source;
        link = new FlowLink(context, port.links, Transport.UDP, this::arrived);
        InetAddress host = port.target.getAddress();
        InetSocketAddress local = host.isLoopbackAddress() ? new InetSocketAddress(host, 0) : new InetSocketAddress(0);
        toTarget = Sockets.bindDatagrams(Sockets.familyOf(port.target), local);
        toTarget.register(context.selector, SelectionKey.OP_READ, (Runnable) this::receive);
    }

    void sendUp(Message message) {
        send(Direction.UP, message);
    }

    private void receive() {
        try {
            for (int i = 0; i < Limits.READS_PER_TURN && toTarget.isOpen(); i++) {
                SocketAddress from = toTarget.receive(context.readBuffer.clear());
                if (from == null) {
                    return;
                }
                if (from.equals(port.target)) {
                    send(Direction.DOWN, context.takeRead());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void send(Direction direction, Message message) {
        if (context.heldUdpBytes >= context.limits.heldBytes()) {
            context.turnedAway.incrementAndGet();
        } else if (link.send(direction, message)) {
            held++;
            context.heldUdpBytes += message.memoryBytes();
        }
    }

    private void arrived(Direction direction, Message message) {
        // The link still holds the second copy of a duplicate.
        if (!message.onItsWay()) {
            held--;
            context.heldUdpBytes -= message.memoryBytes();
        }
        boolean up = direction == Direction.UP;
        if (!write(up ? toTarget : port.datagrams, message, up ? port.target : source)) {
            context.turnedAway.incrementAndGet();
        } else if (!up) {
            port.noteAnswer();
        }
    }

    private static boolean write(DatagramChannel channel, Message message, SocketAddress to) {
        try {
            return channel.send(message.bytes.rewind(), to) == message.payloadBytes();
        } catch (IOException unsendable) {
            return false;
        }
    }

    boolean closeIfIdle() {
        boolean idle = held == 0 && link.idleNanos() >= Limits.UDP_IDLE_NANOS;
        if (idle) {
            Sockets.close(toTarget);
        }
        return idle;
    }
}
