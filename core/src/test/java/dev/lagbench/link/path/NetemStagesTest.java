package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Probe;
import dev.lagbench.link.config.Network;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetemStagesTest {
    /** As in sch_netem.c: a packet is ready after its delay and after the last one, and then takes its own time. */
    @Test
    void rateSpacesPacketsOutAfterTheJitter() {
        double[] delays = Probe.of("netem: delay 50ms 40ms", 2000, 20, 50).trips();
        double[] trips =
                Probe.of("netem: delay 50ms 40ms rate 40kbit", 2000, 20, 50).trips();

        double last = 0;
        for (int i = 0; i < delays.length; i++) {
            last = Math.max(i * 20 + delays[i], last) + 10;
            assertThat(trips[i]).isCloseTo(last - i * 20, within(1e-6));
        }
    }

    private static Probe probe(String line, int packets, double gap) {
        return Probe.of("netem: " + line, packets, gap, 100);
    }

    /** gemodel loses (p(1-h) + r(1-k)) / (p+r). For state, the weights are 1, p13 p32 / (p31 p23), p13 / p31 and p14. */
    @ParameterizedTest
    @CsvSource({
        "gemodel 10%,0.1,1.1111",
        "gemodel 2% 18%,0.1,5.5556",
        "gemodel 5% 15% 70% 2%,0.19,",
        "state 10%,0.1,1.1111",
        "state 5% 20%,0.2,5",
        "state 5% 20% 30% 50% 10%,0.23333,"
    })
    void chainsLoseTheirLongRunShare(String chain, double share, Double run) {
        Probe probe = probe("loss " + chain, 200_000, 1);
        assertThat(probe.share(LossReason.CHAIN)).isCloseTo(share, withinPercentage(5));
        if (run != null) {
            assertThat(probe.meanRun()).isCloseTo(run, withinPercentage(5));
        }
    }

    /** The chain spends half of its time losing, and stays in a state for a thousand packets. */
    @Test
    void theFirstPacketMeetsAChainAsItIsInTheLongRun() {
        Network network = Networks.of("netem: loss gemodel 0.1% 0.1%");
        LinkTimeline none = LinkTimeline.none(Nanos.NEVER, Nanos.NEVER);
        double lost = IntStream.rangeClosed(1, 1000)
                .mapToDouble(run -> Probe.of(network, none, run, 1, 1, 100).share(LossReason.CHAIN))
                .average()
                .orElseThrow();
        assertThat(lost).isCloseTo(0.5, within(0.05));
    }

    @Test
    void reorderSendsAtOnce() {
        assertThat(probe("delay 10ms reorder 100% gap 3", 6, 1).trips()).containsExactly(10, 10, 0, 10, 10, 0);
        // Four packets wait, and then it takes four tries on average.
        assertThat(Arrays.stream(probe("delay 8ms reorder 25% gap 5", 50_000, 1).trips())
                        .average()
                        .orElseThrow())
                .isCloseTo(7, within(0.03));
        assertThat(Arrays.stream(probe("delay 8ms reorder 25%", 50_000, 1).trips())
                        .average()
                        .orElseThrow())
                .isCloseTo(6, within(0.06));
    }

    @Test
    void limitCountsThoseWaitingOutTheirDelay() {
        assertThat(probe("delay 100ms limit 4", 1000, 10).share(LossReason.LIMIT))
                .isEqualTo(0.6);
        assertThat(probe("delay 2s", 4000, 1).share(LossReason.LIMIT)).isEqualTo(0.5);
    }

    @Test
    void rateQueuesUpToTheLimitAndKeepsOrder() {
        assertThat(probe("rate 10kbps limit 100", 200, 0).quantile(1)).isEqualTo(1000);
        assertThat(probe("delay 50ms 40ms rate 1mbit", 1000, 2).fates().stream()
                        .map(fate -> Math.round(1e3 * (fate.sent() + fate.trip()))))
                .isSorted();
        assertThat(probe("delay 50ms 40ms", 10_000, 2).quantile(0.25)).isCloseTo(30, within(1.5));
    }

    @Test
    void corruptionComesAfterLoss() {
        Probe probe = probe("loss 20% corrupt 10%", 100_000, 1);
        assertThat(probe.share(LossReason.RANDOM)).isCloseTo(0.2, within(0.005));
        assertThat(probe.share(LossReason.CORRUPT)).isCloseTo(0.08, within(0.004));
    }

    @Test
    void slotsDeliverTogether() {
        assertThat(probe("slot 10ms", 6, 4).trips()).containsExactly(10, 6, 2, 10, 6, 2);
        assertThat(probe("slot 10ms packets 2", 5, 0).trips()).containsExactly(10, 10, 20, 20, 30);
        assertThat(probe("slot 10ms bytes 250", 4, 0).trips()).containsExactly(10, 10, 10, 20);
        assertThat(probe("delay 50ms slot 10ms", 1, 0).trips()).containsExactly(60);
        assertThat(probe("slot 10ms 30ms", 10_000, 100).quantile(0.25)).isCloseTo(15, within(0.5));
    }

    /** The figures are those of the .dist tables that iproute2 installs, over 8192. */
    @ParameterizedTest
    @CsvSource({"normal,0,1.645,", "pareto,-0.320,1.618,-0.667", "paretonormal,-0.240,1.625,"})
    void distributionsMatchTheTables(String name, double median, double p95, Double least) {
        Probe probe = probe("delay 100ms 10ms distribution " + name, 200_000, 1);
        assertThat(probe.quantile(0.5)).isCloseTo(100 + 10 * median, within(0.1));
        assertThat(probe.quantile(0.95)).isCloseTo(100 + 10 * p95, within(0.4));
        if (least != null) {
            assertThat(probe.quantile(0)).isCloseTo(100 + 10 * least, within(0.01));
            assertThat(probe.quantile(1)).isEqualTo(140);
        }
    }
}
