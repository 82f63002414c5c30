package dev.lagbench.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.path.LeastDelay;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs run ahead of the link on these two promises. */
class ForesightTest {
    private static final long MS = Nanos.MILLI;

    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void whatIsForeseenWithinTheLeastDelayIsWhatArrives(String transport) {
        Random random = new Random(transport.hashCode());
        for (String jitter :
                List.of("20ms", "{sd: 4ms}", "{sd: 10ms, shape: lognormal}", "{sd: 20ms, shape: pareto}")) {
            String network = "delay: 50ms, jitter: " + jitter
                    + ", ordered: false, loss: 10%, duplicate: 5%, stall: 200ms every 3s, transport: " + transport;
            long lookahead = LeastDelay.of(Networks.of(network), List.of());
            assertThat(lookahead).isBetween(5 * MS, 50 * MS);
            Link link = new Rig(network).link;
            List<String> foreseen = new ArrayList<>();
            List<String> arrived = new ArrayList<>();
            for (long now = 0; now < 10 * Nanos.SECOND; now += lookahead) {
                link.up().foresee(now + lookahead, (packet, at) -> foreseen.add(packet.sentAt() + " " + at));
                long sendAt = now + random.nextLong(lookahead);
                poll(link, sendAt - 1, arrived);
                link.up().send(new Packet(1 + random.nextInt(1000)), sendAt);
                link.down().send(new Packet(10), sendAt);
                poll(link, now + lookahead - 1, arrived);
            }
            assertThat(foreseen).hasSizeGreaterThan(100).isEqualTo(arrived);
        }
    }

    private static void poll(Link link, long until, List<String> arrived) {
        for (long next = link.up().nextEvent(); next <= until; next = link.up().nextEvent()) {
            for (Packet packet = link.up().poll(next);
                    packet != null;
                    packet = link.up().poll(next)) {
                arrived.add(packet.sentAt() + " " + packet.arrivesAt());
            }
        }
    }

    @Test
    void theLeastDelayAllowsForEveryMixOfLayers() {
        assertThat(LeastDelay.of(
                        Networks.of("delay: 50ms"), List.of(Networks.of("delay: 30ms"), Networks.of("jitter: 20ms"))))
                .isEqualTo(10 * MS - 1);
    }
}
