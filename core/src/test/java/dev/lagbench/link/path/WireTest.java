package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Networks;
import dev.lagbench.link.Rig;
import dev.lagbench.link.config.Direction;
import dev.lagbench.settings.Nanos;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A wire alone, as a proxy would use it: with no pipe, clock or meter. */
class WireTest {
    private static final long MS = Nanos.MILLI;

    private final Set<String> met = new HashSet<>();

    private Wire wire(String network, List<LinkTimeline.Entry> stalls, List<LinkTimeline.Entry> outages) {
        LinkTimeline timeline = new LinkTimeline(List.of(), stalls, outages, Nanos.NEVER, Nanos.NEVER);
        return new Wire(Networks.of(network), Direction.UP, timeline, Chance.of(1, 1), met::add);
    }

    @Test
    void eachFateIsWholeAndOutlastsTheNextPacket() {
        Wire wire = wire("delay: 10", List.of(Rig.entry("a", 100, 50)), List.of(Rig.entry("b", 200, 30)));
        List<Fate> fates = LongStream.of(0, 100, 200, 300)
                .mapToObj(at -> wire.carry(at * MS, 100))
                .toList();

        FaultWindow stall = new FaultWindow(FaultWindow.Kind.STALL, 100 * MS, 150 * MS);
        FaultWindow outage = new FaultWindow(FaultWindow.Kind.OUTAGE, 200 * MS, 230 * MS);
        assertThat(fates)
                .containsExactly(
                        new Fate(10 * MS, null, null, false, false),
                        new Fate(150 * MS, null, stall, false, false),
                        new Fate(Nanos.NEVER, LossReason.OUTAGE, outage, false, false),
                        new Fate(310 * MS, null, null, false, false));
        assertThat(met).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aPacketThatIsLostIsNeitherDuplicatedNorHeldBack() {
        Wire wire = wire(
                "delay: 10, duplicate: 100%, reorder: {rate: 100%, by: 5ms}",
                List.of(), List.of(Rig.entry("a", 0, 50)));

        FaultWindow outage = new FaultWindow(FaultWindow.Kind.OUTAGE, 0, 50 * MS);
        assertThat(wire.carry(0, 100)).isEqualTo(new Fate(Nanos.NEVER, LossReason.OUTAGE, outage, false, false));
        assertThat(met).doesNotContain("duplicate");
        assertThat(wire.carry(100 * MS, 100)).isEqualTo(new Fate(115 * MS, null, null, true, true));
        assertThat(met).contains("duplicate", "reorder");
    }

    /** A fault that is not reported as met would be warned of as one that had no effect. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            corrupt: 50%                              | corrupt
            netem: loss gemodel 50% 50%               | loss
            loss: { rate: 50%, burst: 20ms }          | loss
            netem: delay 10ms reorder 50%             | reorder
            bandwidth: 8Mbit/s                        | bandwidth
            bandwidth: 8Mbit/s, cross_traffic: 1Mbit/s | bandwidth cross_traffic
            """)
    void eachFaultThatActsIsReportedAndNoOther(String network, String keys) {
        Wire wire = wire(network, List.of(), List.of());
        for (long at = 0; at < 1000; at += 5) {
            wire.carry(at * MS, 100);
        }
        assertThat(met).containsExactlyInAnyOrder(keys.split(" "));
    }

    @Test
    void anOutageDuringAStallLosesEveryPacket() {
        Wire wire = wire("delay: 10", List.of(Rig.entry("a", 100, 50)), List.of(Rig.entry("b", 100, 80)));
        for (long at = 100; at < 170; at += 10) {
            assertThat(wire.carry(at * MS, 100)).extracting(Fate::loss).isEqualTo(LossReason.OUTAGE);
        }
    }

    /** At twice the link's rate, other traffic adds a millisecond of waiting in each one, and has 185ms to fill. */
    @Test
    void otherTrafficCrowdsNothingOutUntilTheQueueIsFull() {
        Wire wire = wire("bandwidth: 8Mbit/s, queue: 200ms, cross_traffic: 16Mbit/s", List.of(), List.of());
        for (long at = 0; at < 150; at += 5) {
            assertThat(wire.carry(at * MS, 100)).extracting(Fate::loss).isNull();
        }
    }
}
