package dev.lagbench.programs.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Link;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real datagrams leave a proxy in the very nanosecond, order and number in which a bare link gives them up. */
@Timeout(60)
class SameFatesTest {
    private static final int SENDS = 300;

    /** One direction: the simulated pipe, and the real sockets at its ends. A datagram is known by its size. */
    private record Way(Pipe simulated, DatagramChannel from, SocketAddress to, DatagramChannel at) {}

    private final ByteBuffer buffer = ByteBuffer.allocate(2000);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void aProxyAndASimulationAgree(int seed) throws Exception {
        Random random = new Random(seed);
        String network = randomNetwork(random);
        TestLinks links = new TestLinks(network, seed);
        TestLinks simulation = new TestLinks(network, seed);
        Link simulated = simulation.open(Transport.UDP);
        try (ProxyRig rig = new ProxyRig(0, Limits.USUAL)) {
            DatagramChannel client = open(rig);
            DatagramChannel server = open(rig);
            InetSocketAddress front = rig.listen(server.getLocalAddress(), links);
            client.send(ByteBuffer.allocate(1), front);
            SocketAddress back = server.receive(buffer);
            List<Way> ways = List.of(
                    new Way(simulated.up(), client, front, server), new Way(simulated.down(), server, back, client));
            rig.begin();
            int sent = 0;
            for (long sendAt = 1, now = 1; now < Nanos.NEVER; ) {
                rig.skip(now - 1 - rig.proxy.now());
                for (Way way : ways) {
                    assertNothingCame(way.at);
                }
                rig.skip(1);
                if (now == sendAt) {
                    send(ways.get(random.nextInt(2)), ++sent, now, links);
                    sendAt = sent == SENDS ? Nanos.NEVER : now + 1 + random.nextLong(20 * Nanos.MILLI);
                }
                for (Way way : ways) {
                    assertSameCame(way, now);
                }
                now = Math.min(
                        sendAt,
                        Math.min(simulated.up().nextArrival(), simulated.down().nextArrival()));
            }
            assertThat(links.touched).isEqualTo(simulation.touched).contains("loss", "duplicate", "reorder");
        }
    }

    private static String randomNetwork(Random random) {
        return "delay: " + random.nextInt(20, 90) + "ms, jitter: " + random.nextInt(15) + "ms, ordered: "
                + random.nextBoolean() + ", loss: " + random.nextInt(5, 30) + "%, duplicate: " + random.nextInt(5, 20)
                + "%, reorder: " + random.nextInt(5, 20) + "%"
                + (random.nextBoolean() ? ", stall: 200ms every 1s" : "")
                + (random.nextBoolean() ? ", outage: 150ms every 900ms" : "")
                + (random.nextBoolean() ? ", bandwidth: 80kbit" : "");
    }

    private static DatagramChannel open(ProxyRig rig) throws IOException {
        return rig.closing(DatagramChannel.open()).bind(new InetSocketAddress(ProxyRig.LOOPBACK, 0));
    }

    private static void send(Way way, int size, long now, TestLinks links) throws Exception {
        way.simulated.send(new Packet(size), now);
        way.from.send(ByteBuffer.allocate(size), way.to);
        links.carried.acquire();
    }

    private void assertNothingCame(DatagramChannel at) throws IOException {
        at.configureBlocking(false);
        assertThat(at.receive(buffer.clear())).isNull();
        at.configureBlocking(true);
    }

    private void assertSameCame(Way way, long now) throws IOException {
        for (Packet packet = way.simulated.poll(now); packet != null; packet = way.simulated.poll(now)) {
            way.at.receive(buffer.clear());
            assertThat(buffer.position()).isEqualTo(packet.payloadBytes());
        }
    }
}
