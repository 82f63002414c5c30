package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server of Race.java gives each prize to the first request that it handles, and answers at once. */
class DeliveryTest {
    private static final String RACE =
            """
            runs: 2
            duration: 30s
            netcode: { source: '%s' }
            players:
              - { name: slow, network: { latency: 60ms }, script: [ { press: dash, at: 500ms, every: 507ms } ] }
              - { name: fast, network: { latency: 50ms }, script: [ { press: dash, at: 500ms, every: 507ms } ] }
            """.formatted(Path.of("src/test/resources/netcode/Race.java").toAbsolutePath());

    /** Presses fall at 0.5s and then every 0.507s, so each run has 59. */
    private static final long RACES = 2 * 59;

    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void theNearerPlayerWinsEveryRaceAndAnswersLeaveAtOnce(String transport) {
        Played played = play(RACE, "network.transport=" + transport);
        assertThat(played.group("fast").count("won")).isEqualTo(RACES);
        assertThat(played.count("clock_back")).isZero();
        assertThat(List.of(played.group("fast").min("rtt"), played.group("fast").max("rtt")))
                .allMatch(ms -> Math.abs(ms - 50) < 0.05);
    }

    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void aServerThatWakesHandlesItsBacklogInOrderOfArrival(String transport) {
        Played played = play(
                RACE,
                "network.transport=" + transport,
                "timeline=[{at: 1s, every: 5s, for: 3s, event: server_freeze}]");
        assertThat(played.group("fast").count("won")).isEqualTo(RACES);
        assertThat(played.count("clock_back")).isZero();
    }

    /** Half of 118, within four standard deviations of 5.4. */
    @Test
    void aDeadHeatGoesToEitherSeat() {
        assertThat(play(RACE, "players.slow.network.latency=50ms").group("slow").count("won"))
                .isBetween(37L, 81L);
    }
}
