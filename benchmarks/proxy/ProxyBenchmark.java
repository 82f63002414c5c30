import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** Sends through {@code bench proxy} to a receiver in this process, so that one clock times both ends. */
public final class ProxyBenchmark {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final OperatingSystemMXBean MACHINE =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private static final double SECOND = 1e9;
    private static final double MILLI = 1e6;

    /** The trips of the messages that arrived, in order of arrival, and when the first and the last did. */
    private record Arrivals(long[] trips, long first, long last, double sentPerSecond) {
        double quantileMillis(double share) {
            long[] sorted = trips.clone();
            Arrays.sort(sorted);
            return sorted[(int) (share * (sorted.length - 1))] / MILLI;
        }
    }

    /** The two ends of one flow. */
    private record Flow(ByteChannel from, ByteChannel to) {}

    private ProxyBenchmark() {}

    public static void main(String[] args) throws Exception {
        for (String part : args.length > 0 ? List.of(args) : List.of("delay", "rate", "settings", "stream", "memory")) {
            double load = MACHINE.getSystemLoadAverage();
            System.out.printf("%s, at a load average of %.2f%n", part, load);
            switch (part) {
                case "delay" -> delay();
                case "rate" -> rate();
                case "settings" -> settings();
                case "stream" -> stream();
                case "memory" -> memory();
                default -> throw new IllegalArgumentException("no part is named " + part);
            }
        }
    }

    private static void delay() throws Exception {
        DatagramChannel direct = udpServer();
        printError("no proxy", play(udp(direct.getLocalAddress(), direct), 200, 5, 64), 0);
        for (String transport : List.of("udp", "tcp")) {
            DatagramChannel datagrams = udpServer();
            try (ServerSocketChannel acceptor = ServerSocketChannel.open().bind(ANY_PORT);
                    ProxyProcess proxy = ProxyProcess.start(
                            (transport.equals("udp") ? datagrams : acceptor).getLocalAddress(), "delay: 20ms")) {
                Flow flow = transport.equals("udp") ? udp(proxy.address(), datagrams) : tcp(proxy.address(), acceptor);
                long[] cpu = new long[1];
                Future<?> warm = inBackground(() -> {
                    Thread.sleep(10_000);
                    MACHINE.getCpuLoad();
                    return cpu[0] = proxy.cpuNanos();
                });
                Arrivals all = play(flow, 200, 30, 64);
                warm.get();
                long[] warmed = Arrays.copyOfRange(all.trips, 2000, all.trips.length);
                printError(transport, new Arrivals(warmed, 0, 0, 0), 20);
                System.out.printf(
                        "    using %.0f%% of a core, with the machine %.0f%% busy%n",
                        (proxy.cpuNanos() - cpu[0]) / SECOND / 21 * 100, MACHINE.getCpuLoad() * 100);
            }
        }
    }

    private static void printError(String name, Arrivals arrivals, double setMillis) {
        System.out.printf(
                "  %s: error p50 %.3fms, p99 %.3fms, least %.3fms%n",
                name,
                arrivals.quantileMillis(0.5) - setMillis,
                arrivals.quantileMillis(0.99) - setMillis,
                arrivals.quantileMillis(0) - setMillis);
    }

    private static void rate() throws Exception {
        DatagramChannel server = udpServer();
        SocketAddress target = server.getLocalAddress();
        try (ProxyProcess proxy = ProxyProcess.start(target, "delay: 20ms")) {
            for (int rate : new int[] {20_000, 50_000, 100_000, 150_000, 200_000}) {
                Arrivals arrivals = play(udp(proxy.address(), server), rate, 5, 64);
                System.out.printf(
                        "  %.0f a second: %d of %d lost, error p99 %.2fms%n",
                        arrivals.sentPerSecond,
                        5 * rate - arrivals.trips.length,
                        5 * rate,
                        arrivals.quantileMillis(0.99) - 20);
                server = udpServer(target);
            }
        }
    }

    private static void settings() throws Exception {
        int count = 50_000;
        Arrivals lossy = through("delay: 50ms, jitter: 10ms, ordered: false, loss: 5%", count / 10, 10, 64);
        System.out.printf(
                "  loss 5%%: %.2f%%, where chance allows 0.19 either way%n", 100 - 100.0 * lossy.trips.length / count);
        System.out.printf(
                "  delay 50ms, jitter 10ms: mean %.2fms%n",
                Arrays.stream(lossy.trips).average().orElseThrow() / MILLI);
        // Twice what fits. The link counts 28 bytes of headers with each datagram.
        Arrivals full = through("bandwidth: 10Mbit", 2500, 10, 1000 - 28);
        System.out.printf(
                "  bandwidth 10Mbit: %.3fMbit%n", (full.trips.length - 1) * 8000 / ((full.last - full.first) / 1e3));
    }

    private static Arrivals through(String network, int rate, int seconds, int size) throws Exception {
        DatagramChannel server = udpServer();
        try (ProxyProcess proxy = ProxyProcess.start(server.getLocalAddress(), network)) {
            return play(udp(proxy.address(), server), rate, seconds, size);
        }
    }

    private static void stream() throws Exception {
        String faults = "delay: 1ms, jitter: 0.3ms, loss: 0.5%, duplicate: 1%, reorder: 0.2%, corrupt: 0.1%,"
                + " bandwidth: 100Mbit, stall: 200ms every 5s, outage: 200ms every 7s";
        byte[] sent = new byte[100_000_000];
        new Random(1).nextBytes(sent);
        try (ServerSocket server = new ServerSocket(0, 1, ANY_PORT.getAddress());
                ProxyProcess proxy = ProxyProcess.start(server.getLocalSocketAddress(), faults);
                Socket client =
                        new Socket(proxy.address().getAddress(), proxy.address().getPort());
                Socket accepted = server.accept()) {
            long start = System.nanoTime();
            Future<?> writing = inBackground(() -> {
                client.getOutputStream().write(sent);
                client.shutdownOutput();
                return sent;
            });
            byte[] received = accepted.getInputStream().readAllBytes();
            writing.get();
            if (!Arrays.equals(sent, received)) {
                throw new IllegalStateException("the stream differs from byte " + Arrays.mismatch(sent, received));
            }
            System.out.printf("  100MB arrived whole in %.0fs%n", (System.nanoTime() - start) / SECOND);
        }
    }

    /** At once: a flood that the proxy cannot hold, a reader that has stopped, and connections that come and go. */
    private static void memory() throws Exception {
        try (DatagramChannel unread = udpServer();
                ServerSocketChannel acceptor = ServerSocketChannel.open().bind(unread.getLocalAddress());
                ProxyProcess proxy = ProxyProcess.start(unread.getLocalAddress(), "delay: 20ms, stall: 9s every 10s")) {
            Flow stopped = tcp(proxy.address(), acceptor);
            Flow flood = udp(proxy.address(), unread);
            int seconds = 60 * Integer.getInteger("minutes");
            List<Future<?>> load = List.of(
                    inBackground(() -> send(flood.from, 10_000, seconds + 60, 1400)),
                    inBackground(() -> send(stopped.from, 10_000, seconds + 60, 1400)),
                    inBackground(() -> {
                        while (true) {
                            acceptor.accept().close();
                        }
                    }),
                    inBackground(() -> {
                        while (true) {
                            SocketChannel.open(proxy.address()).close();
                            Thread.sleep(50);
                        }
                    }));
            for (int sixth = 1; sixth <= 6; sixth++) {
                Thread.sleep(seconds * 1000L / 6);
                System.out.printf(
                        "  after %ds: %.0fMB live, %.0fMB resident%n",
                        seconds * sixth / 6, proxy.liveMegabytes(), proxy.residentMegabytes());
            }
            if (load.stream().anyMatch(Future::isDone)) {
                throw new IllegalStateException("part of the load ended early");
            }
        }
    }

    private static DatagramChannel udpServer() throws IOException {
        return udpServer(ANY_PORT);
    }

    private static DatagramChannel udpServer(SocketAddress on) throws IOException {
        return DatagramChannel.open(StandardProtocolFamily.INET)
                .setOption(StandardSocketOptions.SO_RCVBUF, 4 << 20)
                .bind(on);
    }

    private static Flow udp(SocketAddress to, DatagramChannel server) throws IOException {
        return new Flow(DatagramChannel.open(StandardProtocolFamily.INET).connect(to), server);
    }

    private static Flow tcp(SocketAddress to, ServerSocketChannel acceptor) throws IOException {
        return new Flow(SocketChannel.open(to).setOption(StandardSocketOptions.TCP_NODELAY, true), acceptor.accept());
    }

    /** Sends at a steady rate, waits a second for the last to arrive, and closes the flow. */
    private static Arrivals play(Flow flow, int rate, int seconds, int size) throws Exception {
        Future<Arrivals> receiving = inBackground(() -> receive(flow.to, rate * seconds, size));
        double sentPerSecond = send(flow.from, rate, seconds, size);
        Thread.sleep(1000);
        flow.to.close();
        flow.from.close();
        Arrivals arrivals = receiving.get();
        return new Arrivals(arrivals.trips, arrivals.first, arrivals.last, sentPerSecond);
    }

    /** Each message holds the time of its sending. Returns the rate that was reached. */
    private static double send(ByteChannel from, int rate, int seconds, int size) throws IOException {
        ByteBuffer message = ByteBuffer.allocateDirect(size);
        long start = System.nanoTime();
        for (long i = 0; i < (long) rate * seconds; i++) {
            LockSupport.parkNanos(start + (long) (i * SECOND / rate) - System.nanoTime());
            from.write(message.clear().putLong(0, System.nanoTime()));
        }
        return (double) rate * seconds * SECOND / (System.nanoTime() - start);
    }

    private static Arrivals receive(ByteChannel to, int most, int size) throws IOException {
        ByteBuffer message = ByteBuffer.allocateDirect(size);
        long[] trips = new long[most];
        int count = 0;
        long first = 0;
        long last = 0;
        try {
            while (count < most) {
                for (message.clear(); message.hasRemaining(); ) {
                    if (to instanceof DatagramChannel datagrams) {
                        datagrams.receive(message);
                    } else {
                        to.read(message);
                    }
                }
                last = System.nanoTime();
                first = count == 0 ? last : first;
                trips[count++] = last - message.getLong(0);
            }
        } catch (ClosedChannelException expected) {
            // The rest were lost.
        }
        return new Arrivals(Arrays.copyOf(trips, count), first, last, 0);
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
