package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.exec.Runner;
import dev.lagbench.exec.Warnings;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TcpPlayTest {
    private static final String BASE = """
            runs: 2
            duration: 30s
            network: { transport: tcp, latency: 100ms }
            players: [ { script: [ { move: wander }, { press: dash, every: 3s } ] } ]
            """;

    @Test
    void requestsAndVerdictsAreLateAndNeverLost() {
        Played played = play(BASE, "netcode={ model: intent, timeout: 150ms }", "network.loss=15%");
        assertThat(played.parts("timeouts")).containsOnlyKeys("request_late", "ack_late");
        assertThat(played.count("packets.up.retransmitted")).isPositive();
    }

    @Test
    void inputsAreLateAndNeverLost() {
        Played played = play(BASE, "netcode=tick", "network.loss=5%");
        assertThat(played.count("inputs.late")).isPositive();
        assertThat(played.count("inputs.lost")).isZero();
    }

    @Test
    void anEndThatWakesOnArrivalAnswersAtOnce() {
        Played played = play(BASE, "netcode={ model: intent, flush: immediate }");
        assertThat(played.max("confirm_time")).isBetween(100.0, 100.2);
    }

    @Test
    void aFrozenServerLosesNothing() {
        String frozen = BASE + "timeline: [ { at: 5s, for: 20s, event: server_freeze } ]";
        assertThat(play(frozen, "netcode={ model: replay, history: 25s }").count("inputs.lost"))
                .isZero();
    }

    @Test
    void aRunSettlesAfterAnOutageOfAllItsLength() {
        Played played = play(BASE + "timeline: [ { at: 0, for: 1h, event: outage } ]", "duration=5min");
        assertThat(played.max("delay.up")).isBetween(310_000.0, 310_000.0 + 125_000);
    }

    @Test
    void theTimelineCannotChangeTheTransport() {
        assertThatThrownBy(() -> Scenarios.parse(BASE + "timeline: [ { at: 1s, network: { transport: udp } } ]"))
                .hasMessageContaining("a connection keeps its 'transport'");
    }

    @ParameterizedTest
    @CsvSource({"intent, freeze", "replay, server_freeze", "tick, freeze", "tick, server_freeze", "tick, outage"})
    void fullBuffersLoseMessagesWithAWarningAndBreakNoInvariant(String model, String event) {
        String text = BASE + "timeline: [ { at: 1s, for: 9min, event: " + event + " } ]\n"
                + "game: { snapshot_size: 1400B, input_size: 1000B }\n"
                + "netcode: " + model;
        Scenario scenario = Scenarios.parse(text.replace("30s", "10min")).scenario();
        Results results = new Runner(scenario).play(1);
        assertThat(results.violations()).isEmpty();
        assertThat(Warnings.of(scenario, results)).anyMatch(warning -> warning.contains("filled its 4MB"));
    }
}
