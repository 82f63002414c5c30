package dev.lagbench.link.path;

import static dev.lagbench.measure.Metrics.UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.link.Rig;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.measure.Metrics;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultsTest {
    @Test
    void anEmptyNetworkDoesNothing() {
        Rig rig = new Rig("").stream(0, 1000, 1);
        assertThat(rig.received).isEqualTo(rig.sent);
        assertThat(rig.trips()).containsOnly(0);
        assertThat(rig.count(UP.bytes())).isEqualTo(1000 * (28 + 12));
        assertThat(rig.touched).isEmpty();
    }

    @Test
    void lossIsIndependentFromPacketToPacket() {
        Rig rig = new Rig("loss: 20%").stream(0, 100_000, 1);
        double[] trips = rig.trips();
        assertThat(rig.rate(UP.lost())).isCloseTo(0.2, within(0.005));
        assertThat(IntStream.range(1, trips.length)
                        .filter(i -> trips[i] < 0 && trips[i - 1] < 0)
                        .count())
                .isCloseTo(4000, within(300L));
        assertThat(rig.lost.values()).hasSize((int) rig.count(UP.lost())).containsOnly(LossReason.RANDOM);
    }

    @Test
    void certainLossIsABurstAndNotChance() {
        Rig rig = new Rig("loss: 100%").stream(0, 1000, 1);
        assertThat(rig.received).isEmpty();
        assertThat(rig.lost.values()).hasSize(1000).containsOnly(LossReason.BURST);
    }

    @Test
    void comparedSettingsMeetTheSameLossesAndTrips() {
        double[] mild =
                new Rig("delay: 50, jitter: 9, loss: 5%").stream(0, 100_000, 20).trips();
        double[] harsh = new Rig("delay: 50, jitter: 9, loss: 30%, duplicate: 9%")
                .stream(-140, 100_000, 20).trips();
        double[] slow = new Rig("delay: 900, loss: 5%, stall: 500/10")
                .stream(0, 100_000, 20).trips();
        for (int i = 0; i < mild.length; i++) {
            assertThat(harsh[i + 7]).isIn(-1.0, mild[i]);
            assertThat(slow[i] < 0).isEqualTo(mild[i] < 0);
        }
    }

    @Test
    void directionsLoseIndependentlyButStallTogether() {
        Rig up = new Rig("loss: 50%, stall: 500/10").stream(0, 100_000, 10);
        Rig down = new Rig("loss: 50%, stall: 500/10");
        double[] ups = up.trips();
        double[] downs = down.stream(down.link.down(), 0, 100_000, 10).trips();
        assertThat(IntStream.range(0, ups.length).filter(i -> ups[i] >= 0 && downs[i] >= 0))
                .hasSizeBetween(2350, 2650)
                .allMatch(i -> ups[i] == downs[i])
                .anyMatch(i -> ups[i] > 400);
        assertThat(down.count(Metrics.DOWN.packets())).isEqualTo(10_000);
        assertThat(down.count(UP.packets())).isZero();
    }

    @Test
    void aDuplicateIsHandedOutTwiceAndMeasuredOnce() {
        Rig rig = new Rig("delay: 10, loss: 50%, duplicate: 10%").stream(0, 100_000, 1);
        long delivered = 100_000 - rig.count(UP.lost());
        assertThat(rig.rate(UP.duplicated())).isCloseTo(0.05, within(0.003));
        assertThat(rig.received).hasSize((int) (delivered + rig.count(UP.duplicated())));
        assertThat(rig.delays().count()).isEqualTo(delivered);
    }

    @Test
    void reorderHoldsItsShareBackAndNoOthers() {
        Rig rig = new Rig("delay: 10, reorder: {rate: 10%, by: 35ms}").stream(0, 1_000_000, 10);
        assertThat(rig.trips()).containsOnly(10, 45);
        assertThat(rig.rate(UP.reordered())).isCloseTo(0.1, within(0.004));
        assertThat(Arrays.stream(rig.trips()).filter(trip -> trip == 45).count())
                .isEqualTo(rig.count(UP.reordered()));
    }

    @Test
    void aStallHoldsItsShareOfTimeForHalfItsLength() {
        Rig rig = new Rig("delay: 20, stall: 500ms every 10s").stream(0, 100_000, 1);
        assertThat(rig.received).isEqualTo(rig.sent);
        assertThat(Arrays.stream(rig.trips()).filter(trip -> trip > 20).count()).isEqualTo(5000);
        assertThat(rig.delays().mean() / 1000).isCloseTo(20 + 0.05 * 250, within(0.05));
    }

    @Test
    void anOutageLosesItsShareOfTime() {
        Rig rig = new Rig("delay: 20, outage: 500/10").stream(0, 100_000, 1);
        assertThat(rig.lost.values()).hasSize(5000).containsOnly(LossReason.OUTAGE);
        Rig ranged = new Rig("outage: 100ms..300ms every 1s..3s").stream(0, 10_000_000, 50);
        assertThat(ranged.rate(UP.lost())).isCloseTo(0.1, within(0.003));
    }

    @Test
    void stagesCombineAsArithmeticSays() {
        Rig rig = new Rig(
                        "latency: 150, jitter: 20, ordered: false, loss: 10%, duplicate: 5%,"
                                + " reorder: {rate: 4%, by: 100ms}, stall: 400ms every 3s..5s, outage: 100ms..300ms every 3s..5s")
                .stream(0, 20_000_000, 50);
        double delivered = 0.9 * 0.95;
        assertThat(rig.rate(UP.lost())).isCloseTo(1 - delivered, within(0.004));
        assertThat(rig.rate(UP.duplicated())).isCloseTo(0.05 * delivered, within(0.002));
        assertThat(rig.rate(UP.reordered())).isCloseTo(0.04 * delivered, within(0.002));
        assertThat(rig.delays().mean() / 1000).isCloseTo(75 + 0.04 * 100 + 0.1 * 200, within(0.7));
        assertThat(rig.received).isSortedAccordingTo(Comparator.comparingLong(Packet::arrivesAt));
        assertThat(rig.touched).containsExactlyInAnyOrder("loss", "duplicate", "reorder", "stall", "outage");
    }
}
