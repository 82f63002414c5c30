package dev.lagbench.link.tcp;

import static dev.lagbench.settings.Nanos.MILLI;
import static dev.lagbench.settings.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Link;
import dev.lagbench.link.Networks;
import dev.lagbench.link.Rig;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Unless a test says otherwise the round trip is 100ms, so the timeout settles at 100 + 200 = 300ms. */
class TcpTest {
    private static final String LINK = "transport: tcp, latency: 100ms";

    /** Pairs of start and length, in milliseconds. */
    private static Rig withOutages(long... spells) {
        List<LinkTimeline.Entry> outages = new ArrayList<>();
        for (int i = 0; i < spells.length; i += 2) {
            outages.add(Rig.entry("outage", spells[i], spells[i + 1]));
        }
        return new Rig(LINK, new LinkTimeline(List.of(), List.of(), outages, Nanos.NEVER, Nanos.NEVER));
    }

    private static Packet send(Pipe pipe, int bytes, long millis) {
        Packet packet = new Packet(bytes);
        pipe.send(packet, millis * MILLI);
        return packet;
    }

    private static List<Long> arrivals(Pipe pipe) {
        List<Long> millis = new ArrayList<>();
        for (Packet packet = pipe.poll(Nanos.NEVER); packet != null; packet = pipe.poll(Nanos.NEVER)) {
            millis.add(packet.arrivesAt() / MILLI);
        }
        return millis;
    }

    @Test
    void aCleanLinkAddsOnlyHeadersAndAcks() {
        Rig rig = new Rig(LINK).stream(0, 1000, 20);
        assertThat(rig.trips()).containsOnly(50);
        assertThat(rig.count(Metrics.UP.bytes())).isEqualTo(50 * (52 + 12));
        assertThat(rig.count(Metrics.DOWN.bytes())).isEqualTo(50 * 52);
        assertThat(rig.count(Metrics.UP.retransmitted())).isZero();
        assertThat(rig.count(Metrics.UP.packets())).isEqualTo(50);
    }

    @Test
    void oneLossHoldsAStreamForARoundTripAndOneGap() {
        Rig rig = withOutages(3345, 10).stream(0, 5000, 33);
        assertThat(Arrays.copyOfRange(rig.trips(), 99, 106)).containsExactly(50, 183, 150, 117, 84, 51, 50);
        assertThat(rig.count(Metrics.UP.lost())).isEqualTo(1);
        assertThat(rig.count(Metrics.UP.retransmitted())).isEqualTo(1);
        assertThat(rig.lost).isEmpty();
    }

    @Test
    void aLossThatOneLaterSegmentShowsWaitsAQuarterOfTheRoundTrip() {
        Rig rig = withOutages(1045, 10);
        send(rig.link.up(), 12, 0);
        send(rig.link.up(), 12, 1000);
        send(rig.link.up(), 12, 1010);
        assertThat(arrivals(rig.link.up())).containsExactly(50L, 1175L, 1175L);
    }

    @Test
    void threeLaterSegmentsProveALossSooner() {
        Rig rig = withOutages(1050, 1);
        IntStream.of(0, 1000, 1002, 1004, 1006).forEach(at -> send(rig.link.up(), 12, at));
        assertThat(arrivals(rig.link.up())).containsExactly(50L, 1156L, 1156L, 1156L, 1156L);
    }

    @Test
    void oneLossHoldsALoneMessageForTheTimeout() {
        assertThat(withOutages(5045, 10).stream(0, 6000, 1000).trips()).containsExactly(50, 50, 50, 50, 50, 350);
    }

    @Test
    void aProbeRepairsTheTailBeforeTheTimeout() {
        Rig rig = withOutages(1045, 20);
        IntStream.of(0, 1000, 1010).forEach(at -> send(rig.link.up(), 12, at));
        // The second goes again at 1010 + 2 x 100 + 2. Its ack at 1312 shows that the first was lost.
        assertThat(arrivals(rig.link.up())).containsExactly(50L, 1362L, 1362L);
    }

    @Test
    void afterAProbeTimeoutsDouble() {
        // The probe goes at 0.3s, and timeouts follow at 0.6s, 1.2s, 2.4s and 4.8s.
        assertThat(withOutages(10_050, 2200).stream(0, 10_001, 1000).trips()).endsWith(2450);
        assertThat(withOutages(10_050, 2500).stream(0, 10_001, 1000).trips()).endsWith(4850);
    }

    @Test
    void anOutageThatTakesARetransmissionHoldsItForFourAndAHalfSeconds() {
        // Sent again 133ms late, and then after a further 0.3s, 0.9s, 2.1s and 4.5s.
        Rig rig = withOutages(3345, 10, 3480, 2200).stream(0, 10_000, 33);
        assertThat(rig.trips()[100]).isEqualTo(133 + 4500 + 50);
    }

    @Test
    void anAckOfPartOfARetransmissionDoesNotPutOffTheNext() {
        Rig rig = withOutages(10_060, 1500);
        LongStream.rangeClosed(0, 10).forEach(second -> send(rig.link.up(), 12, second * 1000));
        send(rig.link.up(), 12, 10_020);
        send(rig.link.down(), 12, 12_000);
        // The probe goes at 10222, and both messages as one 0.3s, 0.9s and 2.1s later. Only the first had arrived.
        assertThat(arrivals(rig.link.up())).endsWith(10_050L, 10_222L + 2100 + 50);
    }

    @Test
    void aLostAckCostsARetransmissionButNoDelay() {
        Rig rig = withOutages(1095, 10).stream(0, 2000, 1000);
        assertThat(rig.trips()).containsExactly(50, 50);
        assertThat(rig.count(Metrics.DOWN.lost())).isEqualTo(1);
        assertThat(rig.count(Metrics.UP.retransmitted())).isEqualTo(1);
    }

    @Test
    void acksRideOnPromptAnswers() {
        Rig rig = new Rig(LINK);
        for (int at = 0; at < 1000; at += 20) {
            send(rig.link.up(), 12, at);
            send(rig.link.down(), 12, at);
        }
        arrivals(rig.link.up());
        // Each end acks its first segment at once. Three come after its last message: two share an ack, and one waits.
        assertThat(rig.count(Metrics.UP.packets())).isEqualTo(53);
        assertThat(rig.count(Metrics.DOWN.packets())).isEqualTo(53);
    }

    /** Sends 60 messages a second up and 20 down, for whole minutes. */
    private static Rig playFor(int minutes, String network) {
        Rig rig = new Rig(network);
        for (int tick = 0; tick < minutes * 3600; tick++) {
            long now = tick * SECOND / 60;
            rig.link.up().send(new Packet(16), now);
            if (tick % 3 == 0) {
                rig.link.down().send(new Packet(60), now + 5 * MILLI);
            }
        }
        arrivals(rig.link.up());
        return rig;
    }

    @Test
    void everySecondSmallSegmentIsAcknowledgedAtOnce() {
        // Three segments arrive between two messages down, and the second gets a bare ack. Linux sent 2,401.
        assertThat(playFor(1, LINK).count(Metrics.DOWN.packets())).isBetween(2400L, 2410L);
    }

    @Test
    void smallSegmentsThatArriveTogetherShareOneAck() {
        Rig rig = new Rig(LINK);
        IntStream.range(0, 8).forEach(i -> send(rig.link.up(), 12, 0));
        arrivals(rig.link.up());
        assertThat(rig.count(Metrics.DOWN.packets())).isEqualTo(1);
    }

    @Test
    void needlessRetransmissionsStopOnceTheReorderingWindowHasGrown() {
        // Round trips take 60ms to 120ms, so three widenings of 15ms cover them. Linux resent 4.5 in a minute.
        String network = "transport: tcp, latency: 90ms, jitter: 15ms, ordered: false";
        long inFirstMinute = playFor(1, network).count(Metrics.UP.retransmitted());
        assertThat(inFirstMinute).isBetween(1L, 9L);
        assertThat(playFor(10, network).count(Metrics.UP.retransmitted())).isLessThanOrEqualTo(inFirstMinute + 3);
    }

    @Test
    void nagleCanBeOnAtOneEndAlone() {
        for (String keys : List.of(", down: { nagle: true }", ", nagle: true, up: { nagle: false }")) {
            String written = Networks.written(Network.TYPE, Networks.of(LINK + keys));
            assertThat(new Rig(written).stream(0, 100, 20).trips()).containsOnly(50);
            Rig rig = new Rig(written);
            assertThat(rig.stream(rig.link.down(), 0, 100, 20).trips()).containsExactly(50, 130, 110, 90, 70);
        }
        assertThat(Networks.of("down: { nagle: true }", "nagle: false").nagle()).isFalse();
        assertThat(Networks.of("down: { nagle: true }", "down: off").nagle()).isTrue();
        assertThat(Networks.of("down: { nagle: true }").setsTransport()).isTrue();
    }

    @Test
    void nagleHoldsSmallMessagesForTheAckAndJoinsThem() {
        Rig rig = new Rig(LINK + ", nagle: true").stream(0, 100, 20);
        assertThat(rig.trips()).containsExactly(50, 130, 110, 90, 70);
        assertThat(rig.count(Metrics.UP.packets())).isEqualTo(2);
        assertThat(rig.touched).contains("nagle");
    }

    @Test
    void nagleMeetsTheDelayedAckOfAnEndThatHasBeenAnswering() {
        Rig rig = new Rig(LINK + ", nagle: true");
        send(rig.link.up(), 12, 0);
        send(rig.link.down(), 12, 50);
        send(rig.link.up(), 12, 1000);
        send(rig.link.up(), 12, 1000);
        assertThat(arrivals(rig.link.up())).containsExactly(50L, 1050L, 1050L + 40 + 100);
    }

    @Test
    void slowStartDoublesAWindowOfTenSegments() {
        Rig rig = new Rig(LINK);
        IntStream.of(10, 20, 40).forEach(segments -> send(rig.link.up(), segments * 1448, 0));
        send(rig.link.up(), 1, 0);
        assertThat(arrivals(rig.link.up())).containsExactly(50L, 150L, 250L, 350L);
        assertThat(rig.count(Metrics.UP.bytes())).isEqualTo(70 * 1500 + 53);
    }

    @Test
    void aBulkSenderGetsAboutTheSquareRootLaw() {
        Rig rig = new Rig(LINK + ", up: { loss: 1% }");
        Packet bulk = send(rig.link.up(), 50_000 * 1448, 0);
        arrivals(rig.link.up());
        double segmentsPerRoundTrip = 50_000 / (bulk.arrivesAt() / (100.0 * MILLI));
        // At this rate CUBIC keeps pace with Reno, whose mean window is sqrt(1.5 / p) = 12.2.
        assertThat(segmentsPerRoundTrip).isBetween(12.2 * 0.8, 12.2 * 1.2);
    }

    @Test
    void aReceiverThatDoesNotReadLosesNothing() {
        Rig rig = new Rig(LINK);
        IntStream.range(0, 500).forEach(i -> send(rig.link.up(), 12, 20L * i));
        rig.link.up().dropBacklog(20 * SECOND, 10);
        assertThat(rig.link.up().drained(0)).isFalse();
        assertThat(arrivals(rig.link.up())).hasSize(500);
        assertThat(rig.link.up().drained(0)).isTrue();
    }

    @Test
    void everyMessageArrivesOnceAndInOrderAndLookingChangesNothing() {
        for (int seed = 0; seed < 300; seed++) {
            assertThat(converse(seed, true)).as("seed %d", seed).isEqualTo(converse(seed, false));
        }
    }

    /** Gives the arrivals of random messages both ways over a random link. */
    private static List<Long> converse(int seed, boolean eager) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        StringBuilder network = new StringBuilder("transport: tcp, latency: " + random.nextInt(4) * 70);
        for (String key : List.of(
                "nagle: true",
                "jitter: 80ms",
                "ordered: false",
                "loss: " + (1 + random.nextInt(50)) + "%",
                "duplicate: 30%",
                "reorder: 20%",
                "bandwidth: 256kbit/s",
                "stall: 700ms every 1s..3s",
                "outage: 900ms every 2s..4s")) {
            network.append(random.nextBoolean() ? ", " + key : "");
        }
        Link link = new Rig(network.toString(), LinkTimeline.none(Nanos.HOUR, Nanos.HOUR)).link;
        List<Pipe> pipes = List.of(link.up(), link.down());
        List<List<Packet>> sent = List.of(new ArrayList<>(), new ArrayList<>());
        List<List<Packet>> received = List.of(new ArrayList<>(), new ArrayList<>());
        long millis = 0;
        for (int i = 0; i < 300; i++) {
            int way = random.nextInt(2);
            sent.get(way).add(send(pipes.get(way), random.nextInt(i % 10 == 0 ? 6000 : 50), millis));
            millis += random.nextInt(40);
            if (eager) {
                long promised = pipes.get(way).nextArrival();
                take(pipes.get(way), millis * MILLI, promised, received.get(way));
            }
        }
        for (int way = 0; way < 2; way++) {
            take(pipes.get(way), Nanos.NEVER, 0, received.get(way));
            assertThat(received.get(way)).as("%s", network).isEqualTo(sent.get(way));
            assertThat(pipes.get(way).audit()).isEmpty();
        }
        return sent.stream().flatMap(List::stream).map(Packet::arrivesAt).toList();
    }

    private static void take(Pipe pipe, long now, long promised, List<Packet> received) {
        for (Packet packet = pipe.poll(now); packet != null; packet = pipe.poll(now)) {
            assertThat(packet.arrivesAt()).isBetween(Math.max(promised, packet.sentAt()), now);
            received.add(packet);
        }
    }

    @Test
    void theTransportOutlastsOffAndNoDirectionHasItsOwn() {
        assertThat(Networks.of(LINK, "up: off", "off").transport()).isEqualTo(Transport.TCP);
        assertThat(Networks.problems("up: { transport: tcp }"))
                .singleElement()
                .asString()
                .contains("both directions share one connection");
    }

    @Test
    void aStreamThatNobodyReadsRefusesMessagesUntilSomebodyDoes() {
        Rig rig = new Rig(LINK);
        Pipe pipe = rig.link.up();
        // 4MiB and 128KiB hold 4224 messages of 1KiB.
        for (int i = 0; i < 5000; i++) {
            send(pipe, 1024, i * 100L);
        }
        assertThat(rig.lost).hasSize(5000 - 4224);
        assertThat(pipe.poll(500 * SECOND)).isNotNull();
        send(pipe, 1024, 500_000);
        assertThat(arrivals(pipe)).hasSize(4224).endsWith(500_050L);
        assertThat(pipe.audit()).isEmpty();
    }
}
