package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** For each model, tune's answer lies where a plain sweep from the good end first fails. */
class TuneSweepTest {
    private Bench bench;

    @BeforeEach
    void start(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "intent, timeouts.rate < 30%",
        "replay, inputs.lost.rate < 5%",
        "tick, inputs.lost.rate < 5%",
        "peer, frames.stalled.rate < 5%"
    })
    void theHighestLossIsTheFirstEdge(String model, String line) throws IOException {
        Path scenario = bench.write(
                "s.yaml", "duration: 10s\nnetcode: " + model + "\nnetwork: {latency: 100ms}\nexpect: ['" + line + "']");
        List<JsonNode> sweep = bench.play(
                        "compare", scenario, "--vary", "network.loss=0..100%:5%", "--runs", 40, "--json")
                .json()
                .get("cases")
                .valueStream()
                .toList();
        int firstFailure = 5
                * (int) sweep.stream()
                        .takeWhile(each -> each.get("passed").asBoolean())
                        .count();
        assertThat(sweep.subList(firstFailure / 5, sweep.size()))
                .noneMatch(each -> each.get("passed").asBoolean());

        String answer = bench.play("tune", scenario, "--highest", "network.loss=0..100%:1%", "--json")
                .exits(0)
                .json()
                .get("value")
                .asString();
        assertThat(Integer.parseInt(answer.replace("%", ""))).isBetween(firstFailure - 7, firstFailure);
    }

    /** A loss of p each way takes back 1 - (1 - p)² of presses, of which p(1 - p) were applied: that passes 9% at 10% and at 90%. */
    @Test
    void aSecondStretchThatHoldsIsNotTheAnswer() throws IOException {
        Path scenario = bench.write("s.yaml", """
                netcode: { model: intent, tick_rate: 5Hz }
                players: [{ script: [{ press: dash, every: 4s }] }]
                expect: ['rollbacks.false.rate < 9%', 'downtime.rate <= 100%']
                """);
        JsonNode tuned = bench.play("tune", scenario, "--highest", "network.loss=0..100%:1%", "--json")
                .exits(0)
                .json();
        assertThat(tuned.get("value").asString()).isIn("8%", "9%");
        assertThat(tuned.get("monotonic").asBoolean()).isFalse();
    }

    @Test
    void theAnswerDoesNotHangOnWhereSamplesRunOut() throws IOException {
        Path scenario = bench.write("s.yaml", """
                network: { preset: 4g, transport: tcp }
                netcode: { model: intent, timeout: 1s, tick_rate: 30Hz }
                players: [{ script: [{ move: wander }, { press: dash, every: 3s..5s }] }]
                expect: ['rollbacks.false.rate < 1%', 'rollback_delay.p95 < 1.5s']
                """);
        List<JsonNode> sweep = bench.play(
                        "compare", scenario, "--vary", "netcode.timeout=200ms..400ms:40ms", "--runs", 320, "--json")
                .json()
                .get("cases")
                .valueStream()
                .toList();
        int edge = 200
                + 40
                        * (int) sweep.stream()
                                .takeWhile(each -> !each.get("passed").asBoolean())
                                .count();
        JsonNode tuned = bench.play(
                        "tune", scenario, "--lowest", "netcode.timeout=200ms..5s", "--max-runs", 320, "--json")
                .json();
        if (tuned.get("value").isNull()) {
            assertThat(tuned.get("reason").asString()).isEqualTo("too_few_runs");
        } else {
            assertThat(Integer.parseInt(tuned.get("value").asString().replace("ms", "")))
                    .isBetween(edge - 40, edge * 5 / 4);
        }
    }
}
