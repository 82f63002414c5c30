package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.cli.Bench;
import dev.lagbench.settings.Amount;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TuneCommandTest {
    /** Each trip is uniform from 0 to 200ms, so the round trip is triangular from 0 to 400ms. */
    private static final String TRIANGULAR = """
            name: triangle
            network: { latency: 200ms, jitter: 100ms, ordered: false }
            netcode: { model: intent, flush: immediate, tick_rate: 2Hz, snapshot_rate: 0.1Hz }
            players: [ { script: [ { press: dash, every: 4s } ] } ]
            """;

    private static final String TIMEOUT = "netcode.timeout=50ms..2s";

    @TempDir
    Path folder;

    private Bench bench;
    private Path scenario;

    @BeforeEach
    void writeScenario() throws IOException {
        bench = new Bench(folder);
        scenario = bench.write("triangle.yaml", TRIANGULAR);
    }

    private Bench.Outcome tune(String expect, Object... args) {
        return bench.play(Stream.concat(Stream.of("tune", scenario, "--set", "expect=" + expect), Arrays.stream(args))
                .toArray());
    }

    private static double millis(JsonNode value) {
        return Amount.time(0, Long.MAX_VALUE).parse(value.asString(), 1) / 1e6;
    }

    /** The round trip exceeds t with a chance of (400 - t)² / (2 × 200²). */
    @ParameterizedTest
    @CsvSource({"20, 1", "5, 10", "5, 20", "1, 30"})
    void landsWithinThreePercentOfArithmetic(int percent, int seed) {
        double exact = 400 - 200 * Math.sqrt(2 * percent / 100.0);
        JsonNode json = tune("timeouts.rate < " + percent + "%", "--lowest", TIMEOUT, "--seed", seed, "--json")
                .exits(0)
                .json();
        assertThat(millis(json.get("value")))
                .isCloseTo(exact, withinPercentage(3))
                .isGreaterThan(exact);
        assertThat(json.at("/report/expectations/0/proven").asBoolean()).isTrue();
        assertThat(json.get("monotonic").asBoolean()).isTrue();
    }

    @Test
    void theAnswerIsConfirmedOnAFreshSeedThatRunRepeats() throws IOException {
        Bench.Outcome outcome = tune("timeouts.rate < 20%", "--lowest", TIMEOUT, "--json");
        JsonNode json = outcome.json();
        JsonNode settings = json.at("/report/scenario");
        assertThat(settings.get("seed").asInt()).isGreaterThan(1);
        assertThat(json.get("points")
                        .valueStream()
                        .filter(point -> !point.get("fresh").asBoolean()))
                .allMatch(point -> point.get("seed").asInt() == 1)
                .anyMatch(point -> point.get("runs").asInt() > 20);
        assertThat(bench.resultFiles()).containsEntry("triangle-tune/tune.json", outcome.out());
        Path again = bench.write("again.json", settings.toString());
        assertThat(bench.play("run", again, "--json").json()).isEqualTo(json.get("report"));
        assertThat(tune("timeouts.rate < 20%", "--lowest", TIMEOUT, "--json", "--threads", 1)
                        .out())
                .isEqualTo(outcome.out());
    }

    /** A command needs two packets: 1 - (1 - p)² = 19% at p = 10%. */
    @Test
    void findsTheHighestShare() {
        String value = tune("timeouts.rate < 19%", "--highest", "network.loss=0..50%", "--json")
                .exits(0)
                .json()
                .get("value")
                .asString();
        assertThat(Amount.share().parse(value, 1)).isBetween(0.09, 0.10);
    }

    /** An input is lost only if all its copies are: 0.3³ = 2.7%, 0.3⁴ = 0.8%; and 0.05² = 0.25%. */
    @Test
    void findsAWholeNumberForEachCase() throws IOException {
        scenario = bench.write("inputs.yaml", "{ duration: 5s, game: walker }");
        JsonNode cases = tune(
                        "inputs.lost.rate < 2%",
                        "--lowest", "netcode.redundancy=1..16", "--vary", "network.loss=5%,30%", "--json")
                .exits(0)
                .json()
                .get("cases");
        assertThat(cases.valueStream().map(each -> each.get("value").asString()))
                .containsExactly("2", "4");
        assertThat(cases.at("/1/settings/network.loss").asString()).isEqualTo("30%");
    }

    /** Only 274ms to 295ms meets both lines, and the scan steps over it. */
    @Test
    void findsANarrowWindowAndSaysThatItIsOne() {
        String both = "[timeouts.rate < 20%, rollback_delay.p95 < 295ms]";
        JsonNode json = tune(both, "--lowest", "netcode.timeout=1ms..10min", "--json")
                .exits(0)
                .json();
        assertThat(millis(json.get("value"))).isBetween(273.0, 282.0);
        assertThat(json.get("monotonic").asBoolean()).isFalse();
        assertThat(json.get("notes").toString()).contains("there is a second edge", "rollback_delay.p95");
    }

    @Test
    void namesTheCauseThatNoValueCures() {
        JsonNode json = tune("timeouts.rate < 1%", "--lowest", TIMEOUT, "--set", "network.down.loss=20%", "--json")
                .exits(1)
                .json();
        assertThat(json.get("value").isNull()).isTrue();
        assertThat(json.get("reason").asString()).isEqualTo("unreachable");
        assertThat(json.get("cause").asString()).isEqualTo("timeouts.ack_lost");
        assertThat(millis(json.get("best"))).isGreaterThan(300);
    }

    /** Lost inputs cause most corrections here, but only the teleport snaps. */
    @Test
    void doesNotBlameSnapsOnTheCommonestCorrection() throws IOException {
        scenario = bench.write("snap.yaml", """
                runs: 2
                duration: 5s
                network: { latency: 50ms, loss: 30% }
                netcode: { redundancy: 1 }
                timeline: [ { at: 1s, event: teleport } ]
                """);
        JsonNode json = tune("snaps == 0", "--lowest", "netcode.history=1s..2s:1s", "--json")
                .exits(1)
                .json();
        assertThat(json.at("/report/counters/corrections.input_lost/count").asInt())
                .isGreaterThan(2);
        assertThat(json.at("/report/counters/snaps/count").asInt()).isEqualTo(2);
        assertThat(json.get("cause").isNull()).isTrue();
    }

    /** 600 presses with no timeout bound the rate only to 3.69 / 600 = 0.6%. */
    @Test
    void saysWhenTheRunsAreTooFew() {
        JsonNode json = tune("timeouts.rate < 0.1%", "--lowest", TIMEOUT, "--max-runs", 40, "--json")
                .exits(1)
                .json();
        assertThat(json.get("reason").asString()).isEqualTo("too_few_runs");
        assertThat(json.get("points")).allMatch(point -> point.get("runs").asInt() <= 40);
    }

    @Test
    void neverMeansNotOnceInAllTheRunsAllowed() {
        JsonNode json = tune("rollbacks.false == 0", "--lowest", TIMEOUT, "--max-runs", 369, "--json")
                .exits(0)
                .json();
        assertThat(millis(json.get("value"))).isCloseTo(400, withinPercentage(3));
        assertThat(json.get("notes").toString()).contains("no number of runs proves", "less than once in 100 runs");
    }

    @Test
    void aTotalKeepsItsNumberOfRuns() {
        JsonNode json =
                tune("timeouts < 30", "--lowest", TIMEOUT, "--json").exits(0).json();
        assertThat(json.get("points")).allMatch(point -> point.get("runs").asInt() == 20);
        assertThat(json.get("notes").toString()).contains("no runs were added");
    }

    @Test
    void saysWhenTheKeyHasNoEffectOrNoPlace() {
        assertThat(tune("timeouts.rate < 50%", "--lowest", "netcode.retry=0..9")
                        .exits(0)
                        .out())
                .contains("the lowest netcode.retry is 0", "netcode.retry changed nothing")
                .doesNotContain("end of the range");
        assertThat(tune(
                                "rollbacks.rate < 50%",
                                "--lowest", "netcode.timeout=1s..2s", "--vary", "netcode.model=intent,replay")
                        .exits(0)
                        .out())
                .containsPattern("intent +1s")
                .containsPattern("replay +n/a");
    }

    @ParameterizedTest
    @CsvSource({
        "netcode.timeout=2s..1s, the range is reversed",
        "netcode.timeout=1s, expected KEY=LO..HI",
        "netcode.timeout=1..2, needs a unit",
        "netcode.timeout=100..2s, 100 needs a unit",
        "netcode.timeout=1s..5h, is not allowed",
        "netcode.timeout=1s..5%, cannot mix",
        "netcode.timeot=1s..2s, did you mean 'timeout'",
        "netcode.redundancy=1..5, is a key of the model 'replay'",
        "seed=1..5, chooses the runs and seeds itself"
    })
    void refusesABadRange(String range, String message) {
        tune("timeouts.rate < 5%", "--lowest", range).isRefused(message);
        assertThat(bench.results()).doesNotExist();
    }

    @Test
    void refusesWhatHasNoAnswer() {
        bench.play("tune", scenario, "--lowest", TIMEOUT).isRefused("something to aim for");
        bench.play("tune", scenario).isRefused("--lowest or --highest");
        tune("timeouts.rate < 5%", "--lowest", TIMEOUT, "--max-runs", 0).isRefused("--max-runs 0");
        tune("timeouts.rate < 5%", "--lowest", TIMEOUT, "--vary", "netcode.timeout=1s,2s")
                .isRefused("tune it or vary it");
    }
}
