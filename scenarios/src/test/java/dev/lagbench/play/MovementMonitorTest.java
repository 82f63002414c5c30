package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovementMonitorTest {
    private static final String WALKING = """
            runs: 10
            duration: 20s
            network: {latency: 100ms, transport: tcp}
            netcode: {model: intent, movement_monitor: {speed: 8m/s, every: 500ms}}
            players: [{script: [{move: forward}]}]
            """;

    @Test
    void anHonestPlayerOnASteadyLinkIsLeftAlone() {
        assertThat(Played.play(WALKING).count("corrections")).isZero();
    }

    /** It looks 40 times, and the first finds less than half a second of walking. */
    @Test
    void aPlayerWhoIsTooFastGetsNowhere() {
        Ending end = Ending.of(WALKING, "netcode.movement_monitor.speed=3m/s");
        assertThat(end.played().count("corrections.movement_monitor")).isBetween(39L, 40L);
        assertThat(end.server(0).z()).isLessThan(2.5);
    }

    /** It allows 1.5m more than a walk, so a look has to fall over 300ms into the stall. Looks are 500ms apart. */
    @ParameterizedTest
    @CsvSource({"200ms, 0", "550ms, 0.5", "900ms, 1"})
    void aLongEnoughStallPullsThePlayerBack(String length, double share) {
        Played played = Played.play(
                WALKING, "runs=200", "timeline=[{every: 10s, for: " + length + ", event: stall}]", "duration=10s");
        assertThat(played.count("corrections.movement_monitor") / 200.0)
                .isCloseTo(share, within(share == 0 ? 0 : 0.12));
    }

    @Test
    void whatTheServerDoesOrAllowsIsBelieved() {
        Played played = Played.play(
                WALKING,
                "players.1.script=[{move: forward}, {press: blink, every: 3s}]",
                "timeline=[{every: 4s, event: teleport}]");
        assertThat(played.parts("corrections")).containsOnlyKeys("server_event");
    }

    @Test
    void aBlinkExcusesOnlyItsOwnLength() {
        Played played = Played.play(
                WALKING,
                "netcode.movement_monitor={speed: 1m/s, every: 2s}",
                "players.1.script=[{move: forward}, {press: blink, every: 2.5s}]");
        assertThat(played.count("corrections.movement_monitor")).isGreaterThan(10);
    }

    @Test
    void withNoMonitorItsCountCannotPassForZero() {
        assertThatThrownBy(() -> Scenarios.parse("netcode: intent\nexpect: [corrections.movement_monitor == 0]"))
                .isInstanceOfSatisfying(
                        BadScenario.class,
                        bad -> assertThat(bad.problems().get(0).message())
                                .contains("Only with netcode.movement_monitor"));
    }

    /** Two requests and a pose on one heartbeat share one fate, so both requests are lost or neither. */
    @Test
    void aHeartbeatsMessagesLeaveInOneBatch() {
        String both = """
                runs: 1
                duration: 2s
                network: {latency: 100ms, up: {loss: 50%}}
                netcode: {model: intent, snapshot_rate: 60Hz}
                players: [{script: [{press: dash, at: 1s}, {press: blink, at: 1s}]}]
                """;
        Set<Long> lost = new HashSet<>();
        for (int seed = 1; seed <= 20; seed++) {
            Played played = Played.play(both, "seed=" + seed);
            lost.add(played.count("timeouts.request_lost"));
            assertThat(played.count("packets.up"))
                    .as("120 heartbeats and 8 pings")
                    .isEqualTo(128);
        }
        assertThat(lost).containsExactlyInAnyOrder(0L, 2L);
    }
}
