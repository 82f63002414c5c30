package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Probe;
import dev.lagbench.link.Rig;
import dev.lagbench.link.config.Network;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LossBurstsTest {
    private static final String BURSTY = "loss: {rate: 10%, burst: 50ms}";
    private static final LinkTimeline CALM = LinkTimeline.none(Nanos.NEVER, Nanos.NEVER);

    @ParameterizedTest
    @ValueSource(doubles = {5, 20, 200})
    void shareAndLengthMatchTheTwoStateProcess(double gap) {
        Probe probe = Probe.of(BURSTY, 300_000, gap, 40);
        assertThat(probe.share(LossReason.BURST)).isCloseTo(0.1, withinPercentage(8));
        // A link that is down is up again one gap later with probability 0.9 (1 - exp(-gap / 45ms)).
        assertThat(probe.meanRun()).isCloseTo(1 / (0.9 * (1 - Math.exp(-gap / 45))), withinPercentage(6));
    }

    @Test
    void theSameBurstsComeAtAnyPacketRateAndDelay() {
        Probe fast = Probe.of(BURSTY, 10_000, 5, 40);
        Probe slow = Probe.of(BURSTY + ", delay: 70ms, jitter: 20ms", 1000, 50, 900);
        assertThat(slow.share(LossReason.BURST)).isPositive();
        for (int i = 0; i < 1000; i++) {
            assertThat(slow.fates().get(i).met())
                    .isEqualTo(fast.fates().get(10 * i).met());
        }
    }

    @Test
    void aTimelineEntryLeavesLaterBurstsWhereTheyWere() {
        LinkTimeline.Layer layer =
                new LinkTimeline.Layer(Rig.entry("entry", 1000, 1000), Networks.of("loss: {rate: 50%}"));
        LinkTimeline timeline = new LinkTimeline(List.of(layer), List.of(), List.of(), Nanos.NEVER, Nanos.NEVER);
        List<Probe.Sample> changed =
                Probe.of(Networks.of(BURSTY), timeline, 1, 2000, 10, 40).fates();
        List<Probe.Sample> plain = Probe.of(BURSTY, 2000, 10, 40).fates();
        assertThat(changed)
                .isNotEqualTo(plain)
                .endsWith(plain.subList(200, 2000).toArray(Probe.Sample[]::new));
    }

    @Test
    void theFirstMomentIsAsLikelyToBeDownAsAny() {
        Network network = Networks.of("loss: {rate: 30%, burst: 10s}");
        double lost = IntStream.range(0, 3000)
                .mapToDouble(run -> Probe.of(network, CALM, run, 1, 1, 40).share(LossReason.BURST))
                .sum();
        assertThat(lost / 3000).isCloseTo(0.3, within(0.03));
    }

    @Test
    void aPacketKnowsTheSpellThatItMet() {
        LinkTimeline timeline = new LinkTimeline(
                List.of(),
                List.of(Rig.entry("stall", 100, 50)),
                List.of(Rig.entry("outage", 200, 30)),
                Nanos.NEVER,
                Nanos.NEVER);
        for (Probe.Sample fate :
                Probe.of(Networks.of("delay: 10ms"), timeline, 1, 60, 5, 40).fates()) {
            double due = fate.sent() + 10;
            if (due >= 100 && due <= 150) {
                assertThat(fate.met())
                        .isEqualTo(new FaultWindow(FaultWindow.Kind.STALL, 100 * Nanos.MILLI, 150 * Nanos.MILLI));
            } else if (due >= 200 && due < 230) {
                assertThat(fate.met())
                        .isEqualTo(new FaultWindow(FaultWindow.Kind.OUTAGE, 200 * Nanos.MILLI, 230 * Nanos.MILLI));
            } else {
                assertThat(fate.met()).isNull();
            }
        }
        assertThat(Probe.of(BURSTY, 1000, 10, 40).fates())
                .filteredOn(fate -> fate.loss() != null)
                .isNotEmpty()
                .allSatisfy(fate -> assertThat(fate.sent())
                        .isBetween(fate.met().start() / 1e6, fate.met().end() / 1e6));
    }

    @Test
    void theEndsOfTheScaleAndHalfABlock() {
        assertThat(Probe.of("loss: {rate: 100%, burst: 1s}", 100, 10, 40).share(null))
                .isZero();
        assertThat(Probe.of("loss: {rate: 0, burst: 1s}", 100, 10, 40).share(null))
                .isOne();
        assertThat(Networks.problems("loss: {burst: 1s}"))
                .singleElement()
                .asString()
                .contains("needs 'rate'");
    }
}
