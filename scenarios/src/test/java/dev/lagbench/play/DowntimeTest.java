package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DowntimeTest {
    private static final String BASE = """
            runs: 1
            duration: 30s
            network: { latency: 100ms }
            players: [ { count: 2, script: [ { move: wander } ] } ]
            """;

    /** Of one player, in milliseconds. */
    private static long downtime(Played played, String cause) {
        return played.count("downtime" + cause) / 2;
    }

    @ParameterizedTest
    @CsvSource({
        "intent, udp",
        "replay, udp",
        "tick, udp",
        "peer, udp",
        "intent, tcp",
        "replay, tcp",
        "tick, tcp",
        "peer, tcp"
    })
    void aCleanLinkHasNone(String model, String transport) {
        Played played = play(BASE, "netcode.model=" + model, "network.transport=" + transport);
        assertThat(played.count("play_time")).isEqualTo(2 * 30_000);
        assertThat(played.count("downtime")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1Hz", "1Hz", "3Hz"})
    void norHasASlowSnapshotRate(String rate) {
        assertThat(play(BASE, "netcode.snapshot_rate=" + rate, "netcode.history=30s", "network.latency=1700ms")
                        .count("downtime"))
                .isZero();
    }

    /** Packets keep their order, so no gap is longer than twice the jitter and one snapshot's wait: 650ms, of an 850ms trip. */
    @Test
    void norHasJitterOnASlowLink() {
        assertThat(play(BASE, "netcode=intent", "network={latency: 1700ms, jitter: 300ms}")
                        .count("downtime"))
                .isZero();
    }

    /** The silence runs from the last arrival before it to the first after it, each within a snapshot's 50ms. */
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void anOutageCountsForItsLength(String model) {
        Played played = play(BASE, "netcode.model=" + model, "timeline=[{at: 10s, for: 5s, event: outage}]");
        assertThat(downtime(played, ".cut_off")).isBetween(5000L, 5100L);
        // A client with a full history goes on once a round trip has confirmed some of it.
        assertThat(downtime(played, "")).isBetween(5000L, 5300L);
    }

    @ParameterizedTest
    @CsvSource({"freeze, frozen", "disconnect, disconnected", "server_freeze, server_frozen"})
    void theTimelineCountsExactly(String event, String cause) {
        Played played = play(
                BASE,
                "netcode=intent",
                "timeline=[{at: 10s, for: 3s, event: " + event + "}, {at: 28s, for: 9s, event: " + event + "}]");
        assertThat(downtime(played, "." + cause)).isEqualTo(3000 + 2000);
        assertThat(downtime(played, "")).isEqualTo(3000 + 2000);
    }

    @Test
    void timeWithTwoCausesCountsOnce() {
        Played played = play(
                BASE,
                "netcode=intent",
                "timeline=[{at: 10s, for: 4s, event: freeze}, {at: 12s, for: 4s, event: disconnect}]");
        assertThat(played.parts("downtime")).isEqualTo(Map.of("frozen", 2 * 4000L, "disconnected", 2 * 2000L));
    }

    /** Far more spans than are held at once, some of them inside one long outage. */
    @Test
    void manySpansAddUp() {
        Played played = play(
                BASE,
                "netcode=intent",
                "duration=200s",
                "timeline=[{at: 0s, every: 100ms, for: 10ms, event: freeze}, {at: 50s, for: 100s, event: outage}]");
        assertThat(downtime(played, ".frozen")).isEqualTo(20_000);
        assertThat(downtime(played, "")).isBetween(100_000L + 10_000, 100_000L + 10_000 + 100);
    }

    /** One way is 18 frames, and a peer may run 10 past the other's newest input. */
    @Test
    void aPeerThatWaitsIsNotPlaying() {
        Played played = play(BASE, "netcode={model: peer, input_delay: 2 ticks}", "network.latency=600ms");
        assertThat(played.rate("downtime.waiting")).isCloseTo(1 - 10.0 / 18, within(0.03));
        assertThat(played.rate("downtime")).isCloseTo(played.rate("frames.stalled"), within(0.001));
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void aDeadLinkMeasuresNothingFromBeforeTimeZero(String model) {
        Played played = play(BASE, "netcode.model=" + model, "network.loss=100%");
        assertThat(played.rate("downtime")).isGreaterThan(0.99);
        assertThat(played.samples("rtt")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay", "tick"})
    void aDeadLinkLosesEveryInputThatWasMade(String model) {
        assertThat(play(BASE, "netcode.model=" + model, "network.loss=100%").rate("inputs.lost"))
                .isEqualTo(1);
    }
}
