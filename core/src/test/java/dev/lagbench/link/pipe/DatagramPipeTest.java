package dev.lagbench.link.pipe;

import static dev.lagbench.settings.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Rig;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DatagramPipeTest {
    private final Rig rig = new Rig("delay: 10", LinkTimeline.none(5 * MILLI, Nanos.NEVER));
    private final Pipe channel = rig.link.up();
    private final Packet first = new Packet(0);
    private final Packet second = new Packet(0);

    @Test
    void aPacketWaitsUntilTheReceiverLooksAndIsTimedByItsArrival() {
        channel.send(first, 0);
        channel.send(second, 5 * MILLI);
        assertThat(channel.poll(10 * MILLI - 1)).isNull();
        assertThat(channel.nextArrival()).isEqualTo(10 * MILLI);
        assertThat(channel.holds(first::equals)).isTrue();
        assertThat(channel.drained(0)).isFalse();

        assertThat(channel.poll(14 * MILLI)).isSameAs(first);
        assertThat(channel.holds(first::equals)).isFalse();
        assertThat(channel.drained(0)).as("the second was sent after play").isTrue();
        assertThat(rig.delays().mean()).isCloseTo(10_000, withinPercentage(0.1));

        assertThat(channel.poll(15 * MILLI)).isSameAs(second);
        assertThat(channel.nextArrival()).isEqualTo(Nanos.NEVER);
    }

    @Test
    void wakesTheReceiverOnlyForAnEarlierArrival() {
        LinkTimeline.Layer slow = new LinkTimeline.Layer(Rig.entry("a", 0, 2), Networks.of("delay: 90"));
        Rig changing = new Rig(
                "delay: 10, ordered: false",
                new LinkTimeline(List.of(slow), List.of(), List.of(), Nanos.DAY, Nanos.DAY));
        Pipe up = changing.link.up();
        List<Long> wakes = new ArrayList<>();
        up.onEarlierArrival(() -> wakes.add(up.nextArrival() / MILLI));
        changing.stream(0, 4, 1);
        assertThat(wakes).containsExactly(90L, 12L);
    }

    @Test
    void aFullBacklogLosesWhatArrivedLastAndKeepsWhatIsStillOnItsWay() {
        Rig steady = new Rig("delay: 10ms");
        Pipe pipe = steady.link.up();
        List<Packet> sent = Stream.generate(() -> new Packet(0)).limit(6).toList();
        for (int i = 0; i < sent.size(); i++) {
            pipe.send(sent.get(i), i * Nanos.MILLI);
        }
        // They arrive from 10ms to 15ms, so four are there at 13ms, with room for two.
        pipe.dropBacklog(13 * Nanos.MILLI, 2);
        assertThat(steady.lost)
                .containsExactly(entry(sent.get(2), LossReason.BACKLOG), entry(sent.get(3), LossReason.BACKLOG));
        assertThat(Stream.generate(() -> pipe.poll(Nanos.NEVER)).limit(5))
                .containsExactly(sent.get(0), sent.get(1), sent.get(4), sent.get(5), null);
        assertThat(pipe.audit()).isEmpty();
    }

    @Test
    void onlyAPacketThatComesFirstWakesTheReceiver() {
        Pipe pipe = new Rig("delay: 10ms").link.up();
        List<Long> wakes = new ArrayList<>();
        pipe.onEarlierArrival(() -> wakes.add(pipe.nextArrival()));
        pipe.send(first, 0);
        assertThat(wakes).containsExactly(10 * Nanos.MILLI);
        pipe.send(second, Nanos.MILLI);
        assertThat(wakes).hasSize(1);
    }

    @Test
    void refusesAPacketThatIsOnItsWay() {
        channel.send(first, 0);
        assertThatThrownBy(() -> rig.link.down().send(first, 0)).hasMessageContaining("already on its way");
    }

    @Test
    void theAuditNoticesAPacketThatVanished() {
        channel.send(first, 0);
        channel.send(second, 0);
        assertThat(channel.audit()).isEmpty();
        second.delivered = true;
        assertThat(channel.audit())
                .hasValue("2 packets were sent up, but 0 were lost, 0 were delivered and 1 are waiting");
    }

    @Test
    void anyMixOfFaultsGivesEachPacketOneFate() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 200; i++) {
            boolean ordered = random.nextBoolean();
            int reorder = random.nextBoolean() ? 0 : random.nextInt(101);
            String network = "delay: " + random.nextInt(1, 500) + ", jitter: {sd: " + random.nextInt(500) + ", shape: "
                    + List.of("normal", "lognormal", "pareto").get(i % 3) + "}, ordered: " + ordered + ", loss: "
                    + random.nextInt(101) + "%, duplicate: " + random.nextInt(101) + "%, reorder: " + reorder
                    + "%, stall: 0.." + random.nextInt(1000) + "/1, outage: " + random.nextInt(2000) + "/1..3";
            Rig mixed = new Rig(network, LinkTimeline.none(4 * Nanos.SECOND, 5 * Nanos.SECOND)).stream(-500, 6000, 10);
            Set<Packet> arrived = new LinkedHashSet<>(mixed.received);
            assertThat(mixed.sent)
                    .as(network)
                    .allMatch(packet -> arrived.contains(packet) != mixed.lost.containsKey(packet));
            assertThat(mixed.received).as(network).isSortedAccordingTo(Comparator.comparingLong(Packet::arrivesAt));
            assertThat(mixed.count(Metrics.UP.lost()) + mixed.delays().count())
                    .as(network)
                    .isEqualTo(400);
            if (ordered && reorder == 0) {
                assertThat(mixed.received).as(network).isSortedAccordingTo(Comparator.comparingLong(Packet::sentAt));
            }
        }
    }
}
