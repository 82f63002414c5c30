package dev.lagbench.link.path;

import static dev.lagbench.link.Rig.entry;
import static dev.lagbench.settings.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Rig;
import dev.lagbench.measure.Metrics;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkTimelineTest {
    private static final long END = 1000 * MILLI;
    private static final long CLEAR = 2000 * MILLI;

    private static LinkTimeline.Layer layer(String name, long at, long length, String network) {
        return new LinkTimeline.Layer(entry(name, at, length), Networks.of(network));
    }

    private static LinkTimeline layers(LinkTimeline.Layer... layers) {
        return new LinkTimeline(List.of(layers), List.of(), List.of(), END, CLEAR);
    }

    @Test
    void layersApplyBySendTimeInFileOrderAndEachRemovesOnlyItself() {
        Rig rig = new Rig(
                        "delay: 1",
                        layers(
                                layer("a", 100, 500, "delay: 2"),
                                layer("b", 200, 100, "delay: 3"),
                                layer("c", 400, 100, "loss: 100%"),
                                layer("between packets", 610, 50, "loss: 100%"),
                                layer("other way", 0, 900, "down: {loss: 100%}"),
                                layer("past the end", 1000, 500, "loss: 100%")))
                .stream(0, 1100, 100);
        assertThat(rig.trips()).containsExactly(1, 2, 3, 2, -1, 2, 1, 1, 1, 1, 1);
        assertThat(rig.touched).containsExactlyInAnyOrder("a", "b", "c", "loss");
    }

    @Test
    void aLayerSwitchesAStallOnOrOff() {
        double[] always =
                new Rig("stall: 30ms every 100ms", layers()).stream(0, 1000, 1).trips();
        double[] on = new Rig("ordered: false", layers(layer("a", 300, 400, "stall: 30ms every 100ms")))
                .stream(0, 1000, 1).trips();
        double[] off = new Rig("ordered: false, stall: 30ms every 100ms", layers(layer("a", 300, 400, "stall: off")))
                .stream(0, 1000, 1).trips();
        for (int i = 0; i < 1000; i++) {
            boolean during = i >= 300 && i < 700;
            assertThat(on[i]).isEqualTo(during ? always[i] : 0);
            assertThat(off[i]).isEqualTo(during ? 0 : always[i]);
        }
    }

    @Test
    void stallsAndOutagesApplyByArrivalAndLastForTheirUnion() {
        List<LinkTimeline.Entry> stalls = List.of(entry("a", 150, 120), entry("b", 260, 90), entry("missed", 460, 50));
        List<LinkTimeline.Entry> outages = List.of(entry("c", 650, 100), entry("inside a stall", 200, 100));
        Rig rig = new Rig("delay: 50", new LinkTimeline(List.of(), stalls, outages, END, CLEAR)).stream(0, 800, 100);
        assertThat(rig.trips()).containsExactly(50, 250, 150, 50, 50, 50, -1, 50);
        assertThat(rig.touched).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void aStallThatEndsInAnOutageLosesWhatItHeld() {
        LinkTimeline both =
                new LinkTimeline(List.of(), List.of(entry("a", 100, 200)), List.of(entry("b", 250, 100)), END, CLEAR);
        assertThat(new Rig("", both).stream(0, 500, 100).trips()).containsExactly(0, -1, -1, -1, 0);
    }

    @Test
    void theWarmUpHasOnlyDelayAndJitterAndIsNotCounted() {
        Rig rig = new Rig(
                        "delay: 50, jitter: 4, loss: 100%, duplicate: 100%, reorder: 100%, stall: 999/1, outage: 999/1")
                .stream(-1000, 0, 10);
        assertThat(rig.received).isEqualTo(rig.sent);
        assertThat(Arrays.stream(rig.trips())).doesNotHaveDuplicates().allMatch(trip -> trip >= 46 && trip <= 54);
        assertThat(rig.count(Metrics.UP.packets())).isZero();
        assertThat(rig.delays().count()).isZero();
        assertThat(rig.touched).isEmpty();
    }

    @Test
    void theLinkStaysAsItIsUncountedAfterPlayAndThenClears() {
        Rig rig = new Rig("delay: 50, jitter: 4, loss: 100%", layers(layer("a", 0, 9000, "delay: 500")))
                .stream(0, 3000, 500);
        assertThat(rig.trips()).containsExactly(-1, -1, -1, -1, 50, 50);
        assertThat(rig.count(Metrics.UP.packets())).isEqualTo(2);
        assertThat(rig.count(Metrics.UP.lost())).isEqualTo(2);
    }

    @Test
    void nothingHoldsUpTheClearedLink() {
        LinkTimeline endless = new LinkTimeline(List.of(), List.of(entry("a", 0, 60_000)), List.of(), END, CLEAR);
        assertThat(new Rig("delay: 50", endless).stream(0, 3000, 1000).trips()).containsExactly(2000, 1000, 50);
        assertThat(new Rig("delay: 50", layers(layer("a", 0, 1, "delay: 30s")))
                        .stream(0, 3000, 1000).trips())
                .containsExactly(2050, 1050, 50);
    }
}
