package dev.lagbench.programs.proxy;

import static dev.lagbench.settings.Nanos.MILLI;
import static dev.lagbench.settings.Nanos.MINUTE;
import static dev.lagbench.settings.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.link.pipe.Packet;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections through the proxy. */
@Timeout(60)
class TcpProxyTest {
    private static final int FAST = 50;

    private final TestLinks links = new TestLinks("delay: 20ms", 1);

    private record Ends(Socket client, Socket server) {}

    private static Ends connect(ProxyRig rig, TestLinks links) throws IOException {
        ServerSocket server = rig.server();
        Socket client = rig.connect(rig.listen(server.getLocalSocketAddress(), links));
        return new Ends(client, rig.accept(server));
    }

    private static ProxyRig begun(Limits limits) throws IOException {
        ProxyRig rig = new ProxyRig(FAST, limits);
        rig.begin();
        return rig;
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    private static Future<byte[]> writeAll(Socket socket, int size, int seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return inBackground(() -> {
            socket.getOutputStream().write(bytes);
            socket.shutdownOutput();
            return bytes;
        });
    }

    private static void assertReset(Socket socket) {
        assertThatThrownBy(() -> socket.getInputStream().read()).isInstanceOf(SocketException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void streamsArriveWholeThroughEveryFault(boolean nagle) throws Exception {
        TestLinks faulty = new TestLinks(
                "delay: 5ms, jitter: 2ms, loss: 2%, duplicate: 2%, reorder: 2%, corrupt: 1%, bandwidth: 20Mbit,"
                        + " stall: 100ms every 1s, outage: 50ms every 700ms, nagle: " + nagle,
                7);
        try (ProxyRig rig = begun(Limits.USUAL)) {
            Ends ends = connect(rig, faulty);
            Future<byte[]> up = writeAll(ends.client, 3 << 20, 1);
            Future<byte[]> down = writeAll(ends.server, 2 << 20, 2);
            Future<byte[]> atClient = inBackground(ends.client.getInputStream()::readAllBytes);
            assertThat(Arrays.mismatch(ends.server.getInputStream().readAllBytes(), up.get()))
                    .isEqualTo(-1);
            assertThat(Arrays.mismatch(atClient.get(), down.get())).isEqualTo(-1);
            assertThat(faulty.touched)
                    .contains("loss", "duplicate", "reorder", "corrupt", "bandwidth", "stall", "outage");
        }
    }

    @Test
    void connectionsThatShareAPathKeepItsTimesInOrder() throws IOException {
        TestLinks lossy = new TestLinks("delay: 20ms, loss: 20%", 3);
        try (ProxyRig rig = begun(Limits.USUAL)) {
            Ends[] both = {connect(rig, lossy), connect(rig, lossy)};
            for (int i = 0; i < 100; i++) {
                // A lost ack leaves a retransmission behind, which is due while only the other connection sends.
                Ends ends = both[i / 5 % 2];
                ends.client.getOutputStream().write(i);
                assertThat(ends.server.getInputStream().read()).isEqualTo(i);
            }
        }
    }

    @Test
    void theHandshakeCostsARoundTripAndEachByteItsOwnTrip() throws Exception {
        long trip = 20 * MILLI;
        links.plainDelay = trip;
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            rig.begin();
            ServerSocket listener = rig.server();
            Socket client = rig.connect(rig.listen(listener.getLocalSocketAddress(), links));
            client.getOutputStream().write(1);
            assertWritten(0, 0);
            rig.skip(trip);
            Socket server = rig.accept(listener);
            server.getOutputStream().write(new byte[2]);
            assertWritten(0, trip);
            rig.skip(trip);
            assertWritten(1, 2 * trip);
            rig.skip(trip / 2);
            client.getOutputStream().write(new byte[3]);
            assertWritten(3, 2 * trip + trip / 2);
            rig.skip(trip / 2);
            assertWritten(2, 3 * trip);
            assertThat(server.getInputStream().read()).isEqualTo(1);
            assertThat(server.getInputStream().available()).isZero();
            rig.skip(trip / 2);
            assertThat(server.getInputStream().readNBytes(3)).hasSize(3);
        }
    }

    private void assertWritten(int bytes, long at) throws InterruptedException {
        Packet message = links.written.take();
        assertThat(message.payloadBytes()).isEqualTo(bytes);
        assertThat(message.sentAt()).isEqualTo(at);
    }

    @Test
    void bytesKeepTheirOrderWhenTheLinkIsFasterThanThePlainDelay() throws Exception {
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            Ends ends = connect(rig, links);
            ends.server.getOutputStream().write(0);
            assertThat(ends.client.getInputStream().read()).isZero();
            links.plainDelay = SECOND;
            links.delaysAsked.drainPermits();
            ends.client.getOutputStream().write(1);
            links.delaysAsked.acquire();
            rig.begin();
            ends.client.getOutputStream().write(2);
            links.written.take();
            rig.skip(2 * SECOND);
            assertThat(ends.server.getInputStream().readNBytes(2)).containsExactly(1, 2);
        }
    }

    @Test
    void aHalfCloseLeavesTheOtherWayOpen() throws IOException {
        try (ProxyRig rig = begun(Limits.USUAL)) {
            Ends ends = connect(rig, links);
            ends.client.getOutputStream().write(1);
            ends.client.shutdownOutput();
            assertThat(ends.server.getInputStream().readAllBytes()).containsExactly(1);
            assertThat(links.answers).hasValue(0);
            ends.server.getOutputStream().write(2);
            ends.server.close();
            assertThat(ends.client.getInputStream().readAllBytes()).containsExactly(2);
            assertThat(links.answers).hasValue(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResetPassesThrough(boolean byClient) throws IOException {
        try (ProxyRig rig = begun(Limits.USUAL)) {
            Ends ends = connect(rig, links);
            Socket leaver = byClient ? ends.client : ends.server;
            Socket other = byClient ? ends.server : ends.client;
            leaver.getOutputStream().write(1);
            assertThat(other.getInputStream().read()).isEqualTo(1);
            leaver.setSoLinger(true, 0);
            leaver.close();
            assertReset(other);
        }
    }

    @Test
    void writingToAServerThatHasGoneEndsInAReset() throws IOException {
        try (ProxyRig rig = begun(Limits.USUAL)) {
            Ends ends = connect(rig, links);
            ends.server.close();
            assertThat(ends.client.getInputStream().read()).isEqualTo(-1);
            assertThatThrownBy(() -> {
                        while (true) {
                            ends.client.getOutputStream().write(new byte[1000]);
                        }
                    })
                    .isInstanceOf(SocketException.class);
        }
    }

    @Test
    void aRefusalReachesTheClientAsAReset() throws IOException {
        try (ProxyRig rig = begun(Limits.USUAL)) {
            // It holds the port, and does not listen.
            Socket deaf = rig.closing(new Socket());
            deaf.bind(new InetSocketAddress(ProxyRig.LOOPBACK, 0));
            assertReset(rig.connect(rig.listen(deaf.getLocalSocketAddress(), links)));
            assertThat(links.answers).hasValue(0);
        }
    }

    @Test
    void connectionsAreBoundedAndOneThatEndsMakesRoom() throws IOException {
        try (ProxyRig rig = new ProxyRig(0, new Limits(1, 1 << 20, 1 << 20))) {
            ServerSocket server = rig.server();
            InetSocketAddress front = rig.listen(server.getLocalSocketAddress(), links);
            Socket idle = rig.connect(front);
            rig.accept(server).getOutputStream().write(1);
            assertThat(idle.getInputStream().read()).isEqualTo(1);
            rig.skip(123 * MINUTE);
            assertThatThrownBy(() -> rig.connect(front).getInputStream().read()).isInstanceOf(SocketException.class);
            assertThat(rig.proxy.turnedAway()).isEqualTo(1);
            rig.skip(2 * MINUTE);
            assertReset(idle);
            for (int i = 0; i < 3; i++) {
                Socket client = rig.connect(front);
                Socket accepted = rig.accept(server);
                client.shutdownOutput();
                assertThat(accepted.getInputStream().read()).isEqualTo(-1);
                accepted.close();
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void aStoppedReaderStopsTheWriterAndLosesNothing() throws Exception {
        // Far more than the proxy's limit and the system's buffers hold together.
        ByteBuffer bytes = ByteBuffer.allocateDirect(64 << 20);
        try (ProxyRig rig = begun(Limits.USUAL)) {
            ServerSocket server = rig.server();
            SocketChannel client = rig.closing(SocketChannel.open(rig.listen(server.getLocalSocketAddress(), links)));
            Socket stopped = rig.accept(server);
            client.configureBlocking(false);
            for (int refusals = 0; refusals < 200 && bytes.hasRemaining(); ) {
                refusals = client.write(bytes) > 0 ? 0 : refusals + 1;
                rig.skip(SECOND);
            }
            assertThat(bytes.hasRemaining()).isTrue();

            Ends others = connect(rig, links);
            others.client.getOutputStream().write(1);
            assertThat(others.server.getInputStream().read()).isEqualTo(1);

            client.shutdownOutput();
            assertThat(stopped.getInputStream().readAllBytes().length).isEqualTo(bytes.position());
        }
    }
}
