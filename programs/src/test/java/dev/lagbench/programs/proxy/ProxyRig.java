package dev.lagbench.programs.proxy;

import dev.lagbench.sim.clock.Clock;
import java.io.Closeable;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A proxy whose time a test controls, and sockets on loopback that close with it. */
final class ProxyRig implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int PATIENCE_MILLIS = 20_000;

    final Proxy proxy;
    final AtomicLong lastLateness = new AtomicLong(-1);

    private final AtomicLong skipped = new AtomicLong();
    private final List<Closeable> sockets = new CopyOnWriteArrayList<>();

    /** Its time runs so many times as fast as the real one. At 0 it moves only by {@link #skip}. */
    ProxyRig(int speed, Limits limits) throws IOException {
        long start = System.nanoTime();
        proxy = new Proxy(lastLateness::set, () -> (System.nanoTime() - start) * speed + skipped.get(), limits);
    }

    void begin() {
        proxy.begin(new Clock(0, 1));
    }

    /** Returns once the proxy has done all that is then due. */
    void skip(long nanos) {
        skipped.addAndGet(nanos);
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        proxy.execute(() -> done.complete(true));
        done.orTimeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS).join();
    }

    InetSocketAddress listen(SocketAddress target, LinkSource links) throws IOException {
        return new InetSocketAddress(
                LOOPBACK, proxy.listen(new InetSocketAddress(LOOPBACK, 0), (InetSocketAddress) target, links));
    }

    <T extends Closeable> T closing(T socket) {
        sockets.add(socket);
        return socket;
    }

    DatagramSocket datagrams() throws IOException {
        return datagrams(LOOPBACK);
    }

    DatagramSocket datagrams(InetAddress host) throws IOException {
        DatagramSocket socket = closing(new DatagramSocket(0, host));
        socket.setSoTimeout(PATIENCE_MILLIS);
        return socket;
    }

    ServerSocket server() throws IOException {
        ServerSocket server = closing(new ServerSocket(0, 50, LOOPBACK));
        server.setSoTimeout(PATIENCE_MILLIS);
        return server;
    }

    Socket connect(InetSocketAddress to) throws IOException {
        Socket socket = closing(new Socket(to.getAddress(), to.getPort()));
        socket.setSoTimeout(PATIENCE_MILLIS);
        return socket;
    }

    Socket accept(ServerSocket server) throws IOException {
        Socket socket = closing(server.accept());
        socket.setSoTimeout(PATIENCE_MILLIS);
        return socket;
    }

    static void send(DatagramSocket from, SocketAddress to, int size) throws IOException {
        from.send(new DatagramPacket(new byte[size], size, to));
    }

    static DatagramPacket receive(DatagramSocket at) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[1 << 16], 1 << 16);
        at.receive(packet);
        return packet;
    }

    @Override
    public void close() {
        proxy.close();
        sockets.forEach(Sockets::close);
        proxy.rethrow();
    }
}
