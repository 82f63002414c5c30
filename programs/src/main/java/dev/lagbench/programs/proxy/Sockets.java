package dev.lagbench.programs.proxy;

import java.io.Closeable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;

/** Opens and closes the proxy's sockets. */
final class Sockets {
    /** Room for a burst that comes while the proxy's thread is not running. The system may grant less. */
    private static final int DATAGRAM_BUFFER_BYTES = 4 << 20;

    private Sockets() {}

    static ProtocolFamily familyOf(InetSocketAddress address) {
        return address.getAddress() instanceof Inet6Address
                ? StandardProtocolFamily.INET6
                : StandardProtocolFamily.INET;
    }

    static DatagramChannel bindDatagrams(ProtocolFamily family, InetSocketAddress on) throws IOException {
        DatagramChannel channel = DatagramChannel.open(family);
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, DATAGRAM_BUFFER_BYTES);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, DATAGRAM_BUFFER_BYTES);
            channel.bind(on).configureBlocking(false);
            return channel;
        } catch (IOException e) {
            close(channel);
            throw e;
        }
    }

    /** Closes a connection so that its far end sees a reset. */
    static void reset(SocketChannel channel) {
        try (channel) {
            channel.setOption(StandardSocketOptions.SO_LINGER, 0);
        } catch (IOException expected) {
            // It is closed or broken already.
        }
    }

    static void close(Closeable socket) {
        try {
            socket.close();
        } catch (IOException expected) {
            // The system frees a socket even when closing it fails.
        }
    }
}
