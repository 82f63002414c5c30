package dev.lagbench.programs.proxy;

import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One port that clients dial, over UDP or TCP, and the flows that have come to it. */
final class ListeningPort {
    /** A port that is free for TCP may be taken for UDP. */
    private static final int TRIES_FOR_FREE_PORT = 20;

    final ProxyContext context;
    final InetSocketAddress target;
    final LinkSource links;
    final DatagramChannel datagrams;

    private final ServerSocketChannel acceptor;
    private final SelectionKey datagramKey;
    private final SelectionKey acceptorKey;
    private final Map<SocketAddress, UdpFlow> sources = new HashMap<>();
    private final Set<TcpFlow> connections = new HashSet<>();
    private boolean answered;

    private ListeningPort(
            ProxyContext context, ServerSocketChannel acceptor, InetSocketAddress target, LinkSource links)
            throws IOException {
        this.context = context;
        this.acceptor = acceptor;
        this.target = target;
        this.links = links;
        InetSocketAddress on = (InetSocketAddress) acceptor.getLocalAddress();
        datagrams = Sockets.bindDatagrams(Sockets.familyOf(on), on);
        datagramKey = datagrams.register(context.selector, 0, (Runnable) this::receive);
        acceptorKey = acceptor.register(context.selector, 0, (Runnable) this::accept);
    }

    static ListeningPort bind(ProxyContext context, InetSocketAddress on, InetSocketAddress target, LinkSource links)
            throws IOException {
        for (int tries = 1; ; tries++) {
            ServerSocketChannel acceptor = ServerSocketChannel.open(Sockets.familyOf(on));
            try {
                acceptor.bind(on, context.limits.flows()).configureBlocking(false);
                return new ListeningPort(context, acceptor, target, links);
            } catch (IOException | RuntimeException e) {
                Sockets.close(acceptor);
                if (!(e instanceof BindException) || on.getPort() != 0 || tries == TRIES_FOR_FREE_PORT) {
                    throw e;
                }
            }
        }
    }

    int number() {
        return acceptor.socket().getLocalPort();
    }

    /** On the proxy's thread, as is all that follows. */
    void start() {
        datagramKey.interestOps(SelectionKey.OP_READ);
        acceptorKey.interestOps(SelectionKey.OP_ACCEPT);
        expireIdleFlows();
    }

    private void receive() {
        try {
            for (int i = 0; i < Limits.READS_PER_TURN; i++) {
                SocketAddress source = datagrams.receive(context.readBuffer.clear());
                if (source == null) {
                    return;
                }
                Message message = context.takeRead();
                UdpFlow flow = sources.computeIfAbsent(source, this::newFlow);
                if (flow == null) {
                    context.turnedAway.incrementAndGet();
                } else {
                    flow.sendUp(message);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable UdpFlow newFlow(SocketAddress source) {
        try {
            return sources.size() < context.limits.flows() ? new UdpFlow(this, source) : null;
        } catch (IOException noSocket) {
            return null;
        }
    }

    private void accept() {
        try {
            SocketChannel client = acceptor.accept();
            context.scheduler.catchUp();
            if (client != null && !admit(client)) {
                context.turnedAway.incrementAndGet();
                Sockets.reset(client);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean admit(SocketChannel client) {
        try {
            return connections.size() < context.limits.flows() && connections.add(TcpFlow.open(this, client));
        } catch (IOException noSocket) {
            return false;
        }
    }

    void forget(TcpFlow closed) {
        connections.remove(closed);
    }

    /** Something from the target has been written to a client. */
    void noteAnswer() {
        if (!answered) {
            answered = true;
            links.answered();
        }
    }

    private void expireIdleFlows() {
        sources.values().removeIf(UdpFlow::closeIfIdle);
        List.copyOf(connections).forEach(TcpFlow::resetIfIdle);
        context.scheduler.after(Nanos.SECOND, this::expireIdleFlows);
    }
}
