package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Probe;
import dev.lagbench.link.Rig;
import dev.lagbench.settings.Nanos;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** At 800kbit/s, 100 bytes take 1ms. */
class CrossTrafficTest {
    private static final String LINK = "bandwidth: 800kbit/s, queue: 200ms, cross_traffic: ";

    @Test
    void aDownloadKeepsTheQueueNearlyFullAndLosesNothing() {
        Probe probe = Probe.of(LINK + "download", 1000, 20, 100);

        assertThat(probe.share(null)).isEqualTo(1);
        assertThat(probe.quantile(0.5)).isCloseTo(200 * 0.925 + 1, Offset.offset(1e-6));
    }

    @Test
    void aQueueInBytesFillsAsOneInTimeDoes() {
        assertThat(Probe.of("bandwidth: 800kbit/s, queue: 20kB, cross_traffic: download", 100, 20, 100)
                        .trips())
                .isEqualTo(Probe.of(LINK + "download", 100, 20, 100).trips());
    }

    @Test
    void tooMuchFillsTheQueueAtTheExcessAndThenLosesItsShare() {
        Probe probe = Probe.of(LINK + "1Mbit/s", 50_000, 20, 100);

        // Each 20ms adds a quarter of that, and the packet before adds 1ms.
        assertThat(probe.trips()).startsWith(1, 7, 13, 19);
        assertThat(probe.share(LossReason.QUEUE)).isCloseTo(1 - 0.8, Offset.offset(0.01));
    }

    @Test
    void aLittleLeavesTheGameTheRest() {
        // The game's 200kbit/s fit beside 400kbit/s. Beside 700kbit/s, the wait grows by an eighth of each 4ms.
        assertThat(Probe.of(LINK + "400kbit/s", 1000, 4, 100).trips()).containsOnly(1);
        assertThat(Probe.of(LINK + "700kbit/s", 3, 4, 100).trips()).containsExactly(1, 1.5, 2);
    }

    /** Twice the link's rate for 80ms leaves 80ms in the queue, and the first packet 1ms. The next comes 20ms later. */
    @Test
    void otherTrafficCountsUntilItsEntryEndsThoughNoPacketIsSent() {
        LinkTimeline.Layer busy =
                new LinkTimeline.Layer(Rig.entry("a", 0, 80), Networks.of("cross_traffic: 1600kbit/s"));
        LinkTimeline timeline = new LinkTimeline(List.of(busy), List.of(), List.of(), Nanos.NEVER, Nanos.NEVER);
        assertThat(Probe.of(Networks.of("bandwidth: 800kbit/s, queue: 200ms"), timeline, 1, 3, 100, 100)
                        .trips())
                .containsExactly(1, 80 + 1 - 20 + 1, 1);
    }

    @Test
    void needsABottleneckWithALimit() {
        for (String network :
                List.of("cross_traffic: download", "bandwidth: 1Mbit/s, queue: off, cross_traffic: 2Mbit/s")) {
            assertThat(Networks.problems(network)).singleElement().asString().contains("needs a bottleneck");
        }
    }
}
