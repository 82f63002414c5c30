package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Probe;
import dev.lagbench.link.Rig;
import dev.lagbench.link.config.Direction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** At 80kbit/s, 100 bytes take 10ms. */
class BottleneckTest {
    @Test
    void aPacketTakesItsSizeOverTheBandwidth() {
        assertThat(Probe.of("bandwidth: 80kbit/s, delay: 30ms", 50, 20, 100).trips())
                .containsOnly(40);
        assertThat(new Rig("bandwidth: 8kbit/s").stream(0, 1000, 100).trips()).containsOnly(12 + 28);
    }

    @Test
    void theQueueHoldsItsTimeOrItsBytes() {
        assertThat(Probe.of("bandwidth: 80kbit/s, queue: 25ms", 5, 0, 100).trips())
                .containsExactly(10, 20, 30, -1, -1);
        assertThat(Probe.of("bandwidth: 80kbit/s, queue: 399B", 5, 0, 100).trips())
                .containsExactly(10, 20, 30, 40, -1);
        assertThat(Probe.of("bandwidth: 80kbit/s, queue: 0", 3, 5, 100).trips()).containsExactly(10, -1, 10);
        assertThat(Probe.of("bandwidth: 80kbit/s, queue: off", 1000, 0, 100).quantile(1))
                .isEqualTo(10_000);
    }

    @Test
    void anOverloadedLinkPassesItsBandwidthBehindAFullQueue() {
        Probe probe = Probe.of("bandwidth: 80kbit/s", 50_000, 4, 100);
        assertThat(probe.share(LossReason.QUEUE)).isCloseTo(0.6, within(0.001));
        assertThat(probe.quantile(0.5)).isBetween(256.0, 260.0);
    }

    @Test
    void stagesCombine() {
        // Bursts leave 90% of 250 packets a second. The bottleneck passes 100, and the outage takes a fifth of those.
        Probe probe = Probe.of(
                "bandwidth: 80kbit/s, loss: {rate: 10%, burst: 20ms}, outage: 200ms every 1s, delay: 50ms",
                200_000, 4, 100);
        assertThat(probe.share(LossReason.BURST)).isCloseTo(0.1, within(0.007));
        assertThat(probe.share(LossReason.QUEUE)).isCloseTo(0.5, within(0.007));
        assertThat(probe.share(LossReason.OUTAGE)).isCloseTo(0.08, within(0.002));
        assertThat(probe.quantile(1)).isEqualTo(50 + 250 + 10);
    }

    @ParameterizedTest
    @CsvSource({
        "64kB/s,512kbit/s",
        "64 KB/S,512kbit/s",
        "1MB/s,8Mbit/s",
        "50 bytes/s,400bit/s",
        "64kbit/s,64kbit/s",
        "2Mbps,2Mbit/s"
    })
    void bytesAreNotBits(String written, String bits) {
        assertThat(Networks.of("bandwidth: " + written).describe(Direction.UP)).contains("bandwidth " + bits + ",");
    }

    @ParameterizedTest
    @CsvSource({
        "bandwidth: 64kb/s,64kbit/s or 64kB/s",
        "bandwidth: 2MBps,2Mbit/s or 2MB/s",
        "bandwidth: 64kB,cannot read",
        "bandwidth: 64,needs a unit",
        "queue: 100,100ms or 100B",
        "queue: 64kbit,such as 64kB"
    })
    void whatCouldMeanEitherIsRefused(String keys, String hint) {
        assertThat(Networks.problems(keys)).singleElement().asString().contains(hint);
    }
}
