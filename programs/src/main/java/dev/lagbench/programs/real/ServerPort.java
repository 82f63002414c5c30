package dev.lagbench.programs.real;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.programs.process.Variables;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** The port that one run's server listens on. Runs that need the same one take turns. */
final class ServerPort implements AutoCloseable {
    // Below the ports that systems hand out, so that no socket takes it before the server does.
    private static final int LOWEST = 20_000;
    private static final int CHOICES = 12_000;
    private static final int TRIES = 200;

    private static final Set<Integer> HELD = new HashSet<>();
    private static final Path TABLES = Path.of("/proc/net");
    private static final String TCP_LISTEN = "0A";
    private static final String IPV6_LOOPBACK = "00000000000000000000000001000000";
    private static final int PROBE_MILLIS = 50;

    final int number;

    private ServerPort(int number) {
        this.number = number;
    }

    static ServerPort take(OptionalInt fixed) throws InterruptedException {
        synchronized (HELD) {
            while (fixed.isPresent() && HELD.contains(fixed.getAsInt())) {
                HELD.wait();
            }
            IntStream candidates =
                    fixed.isPresent() ? fixed.stream() : new Random().ints(TRIES, LOWEST, LOWEST + CHOICES);
            int free = candidates
                    .filter(port -> !HELD.contains(port) && isFree(port))
                    .findFirst()
                    .orElseThrow(
                            () -> new CodeFailure(
                                    fixed.isEmpty()
                                            ? "no port is free for the server"
                                            : "the server's port, " + fixed.getAsInt()
                                                    + ", is in use or is not allowed. Stop the program"
                                                    + " that has it, or leave out 'port' and have the server listen on $PORT."));
            HELD.add(free);
            return new ServerPort(free);
        }
    }

    private static boolean isFree(int port) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try (ServerSocket tcp = new ServerSocket();
                DatagramSocket udp = new DatagramSocket(address)) {
            tcp.bind(address);
            return udp.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    /** Where something now listens on this port, if anything does. */
    Optional<InetSocketAddress> listening() throws IOException {
        if (!Files.isReadable(TABLES.resolve("tcp"))) {
            return answers()
                    ? Optional.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), number))
                    : Optional.empty();
        }
        List<String> hosts = new ArrayList<>();
        String port = String.format(Locale.ROOT, ":%04X", number);
        for (String table : List.of("tcp", "udp", "tcp6", "udp6")) {
            Path file = TABLES.resolve(table);
            for (String row : Files.isReadable(file) ? Files.readAllLines(file) : List.<String>of()) {
                // The columns begin with a number, the local address, the remote address and the state.
                String[] columns = row.strip().split("\\s+", 5);
                if (columns[1].endsWith(port) && (table.startsWith("udp") || columns[3].equals(TCP_LISTEN))) {
                    hosts.add(columns[1].startsWith(IPV6_LOOPBACK) ? "::1" : Variables.LOOPBACK);
                }
            }
        }
        return hosts.stream().sorted().findFirst().map(host -> new InetSocketAddress(host, number));
    }

    /** Only Linux lists its sockets in a file. Elsewhere the port is tried, which the server may notice. */
    private boolean answers() {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
        try (Socket tcp = new Socket()) {
            tcp.connect(address, PROBE_MILLIS);
            return true;
        } catch (IOException noTcp) {
            return takesDatagrams(address);
        }
    }

    private static boolean takesDatagrams(InetSocketAddress address) {
        try (DatagramSocket udp = new DatagramSocket()) {
            udp.connect(address);
            udp.setSoTimeout(PROBE_MILLIS);
            udp.send(new DatagramPacket(new byte[0], 0));
            udp.receive(new DatagramPacket(new byte[1], 1));
            return true;
        } catch (SocketTimeoutException notRefused) {
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    @Override
    public void close() {
        synchronized (HELD) {
            HELD.remove(number);
            HELD.notifyAll();
        }
    }
}
