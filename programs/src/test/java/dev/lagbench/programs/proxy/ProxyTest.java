package dev.lagbench.programs.proxy;

import static dev.lagbench.programs.proxy.ProxyRig.receive;
import static dev.lagbench.programs.proxy.ProxyRig.send;
import static dev.lagbench.settings.Nanos.MILLI;
import static dev.lagbench.settings.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lagbench.sim.clock.Clock;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Datagrams, the clock, and the life of the proxy. */
@Timeout(60)
class ProxyTest {
    private final TestLinks links = new TestLinks("delay: 20ms", 1);

    @ParameterizedTest
    @CsvSource({"127.0.0.1, 0", "127.0.0.1, 9000", "::1, 100"})
    void aDatagramGoesThereAndBack(String host, int size) throws IOException {
        InetAddress target = InetAddress.getByName(host);
        assumeTrue(NetworkInterface.getByInetAddress(target) != null, "this machine has no such address");
        try (ProxyRig rig = new ProxyRig(10, Limits.USUAL)) {
            DatagramSocket server = rig.datagrams(target);
            DatagramSocket client = rig.datagrams();
            InetSocketAddress front = rig.listen(server.getLocalSocketAddress(), links);
            rig.begin();
            for (int i = 0; i < 2; i++) {
                send(client, front, size);
                server.send(receive(server));
                DatagramPacket answer = receive(client);
                assertThat(answer.getLength()).isEqualTo(size);
                assertThat(answer.getSocketAddress()).isEqualTo(front);
            }
            rig.skip(0);
            assertThat(links.opened).hasValue(1);
            assertThat(links.answers).hasValue(1);
        }
    }

    @Test
    void nothingIsLostUntilItBeginsAndThenAnOldFlowMeetsTheLink() throws Exception {
        TestLinks dead = new TestLinks("loss: 100%", 1);
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            DatagramSocket server = rig.datagrams();
            DatagramSocket client = rig.datagrams();
            InetSocketAddress front = rig.listen(server.getLocalSocketAddress(), dead);
            send(client, front, 1);
            assertThat(receive(server).getLength()).isEqualTo(1);
            assertThat(dead.opened).hasValue(0);
            assertThat(rig.lastLateness).hasValue(-1);
            rig.begin();
            send(client, front, 2);
            dead.carried.acquire();
            assertThat(dead.touched).containsExactly("loss");
        }
    }

    @Test
    void latenessIsTheTimePastTheArrival() throws Exception {
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            InetSocketAddress front = rig.listen(rig.datagrams().getLocalSocketAddress(), links);
            rig.begin();
            send(rig.datagrams(), front, 1);
            links.carried.acquire();
            rig.skip(27 * MILLI);
            assertThat(rig.lastLateness).hasValue(7 * MILLI);
        }
    }

    @Test
    void theClockFollowsTimeAndFiresItsOwnEvents() throws IOException {
        Clock clock = new Clock(-SECOND, 1);
        CompletableFuture<Long> fired = new CompletableFuture<>();
        clock.at(5 * MILLI, () -> fired.complete(clock.now()));
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            rig.skip(3 * SECOND);
            rig.proxy.begin(clock);
            rig.skip(SECOND);
            assertThat(rig.proxy.now()).isZero();
            assertThat(fired).isNotDone();
            rig.skip(SECOND);
            assertThat(fired).isCompletedWithValue(5 * MILLI);
            assertThat(clock.now()).isEqualTo(SECOND);
        }
    }

    @Test
    void sourcesAreBoundedAndAnIdleOneMakesRoom() throws Exception {
        try (ProxyRig rig = new ProxyRig(0, new Limits(1, 1 << 20, 1 << 20))) {
            DatagramSocket server = rig.datagrams();
            DatagramSocket first = rig.datagrams();
            DatagramSocket second = rig.datagrams();
            InetSocketAddress front = rig.listen(server.getLocalSocketAddress(), links);
            send(first, front, 1);
            receive(server);
            rig.skip(119 * SECOND);
            send(second, front, 2);
            send(first, front, 3);
            DatagramPacket kept = receive(server);
            assertThat(kept.getLength()).isEqualTo(3);
            assertThat(rig.proxy.turnedAway()).isEqualTo(1);

            rig.skip(121 * SECOND);
            send(second, front, 4);
            assertThat(receive(server).getLength()).isEqualTo(4);
        }
    }

    @Test
    void aFloodIsHeldOnlyUpToTheLimit() throws Exception {
        // Each takes 1,000 bytes with its overhead.
        int size = 840;
        try (ProxyRig rig = new ProxyRig(0, new Limits(1, 5_000, 1 << 20))) {
            DatagramSocket server = rig.datagrams();
            DatagramSocket client = rig.datagrams();
            InetSocketAddress front = rig.listen(server.getLocalSocketAddress(), links);
            rig.begin();
            for (int round = 1; round <= 2; round++) {
                for (int i = 0; i < 20; i++) {
                    send(client, front, size);
                }
                while (links.carried.availablePermits() + rig.proxy.turnedAway() < 20L * round) {
                    rig.skip(0);
                }
                assertThat(links.carried.availablePermits()).isEqualTo(5 * round);
                rig.skip(SECOND);
            }
        }
    }

    @Test
    void onlyTheTargetCanAnswer() throws IOException {
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            DatagramSocket server = rig.datagrams();
            DatagramSocket client = rig.datagrams();
            send(client, rig.listen(server.getLocalSocketAddress(), links), 1);
            SocketAddress back = receive(server).getSocketAddress();
            send(rig.datagrams(), back, 2);
            send(server, back, 3);
            assertThat(receive(client).getLength()).isEqualTo(3);
        }
    }

    @Test
    void aPortThatIsTakenForUdpIsRefused() throws IOException {
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            InetSocketAddress taken = (InetSocketAddress) rig.datagrams().getLocalSocketAddress();
            assertThatThrownBy(() -> rig.proxy.listen(taken, taken, links)).isInstanceOf(BindException.class);
        }
    }

    @Test
    void aFailureIsKeptAndFreesThePort() throws IOException {
        Proxy proxy = new Proxy(late -> {});
        int port;
        try (proxy;
                DatagramSocket server = new DatagramSocket(0, ProxyRig.LOOPBACK)) {
            port = proxy.listen(
                    new InetSocketAddress(ProxyRig.LOOPBACK, 0),
                    (InetSocketAddress) server.getLocalSocketAddress(),
                    links);
            proxy.execute(() -> {
                throw new IllegalStateException("planted");
            });
        }
        assertThatThrownBy(proxy::rethrow).hasMessage("planted");
        new DatagramSocket(port, ProxyRig.LOOPBACK).close();
        new ServerSocket(port, 1, ProxyRig.LOOPBACK).close();
    }
}
