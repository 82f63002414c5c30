package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.analysis.hunt.Budget;
import dev.lagbench.analysis.hunt.Hunt;
import dev.lagbench.cli.Bench;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.ScenarioText;
import dev.lagbench.scenarios.load.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HuntCommandTest {
    /** The verdict takes 100ms, and more than 400ms once a stall holds the request or the answer for over 300ms. */
    private static final String ONE_PRESS = """
            name: dash
            duration: 20s
            runs: 3
            network: { latency: 100ms }
            netcode: { model: intent, flush: immediate, timeout: 405ms }
            players: [ { count: 3, script: [ { press: dash, at: 12s } ] } ]
            hunt: { stall: 0..1s }
            expect: [ timeouts == 0, commands > 2 ]
            """;

    @TempDir
    Path folder;

    private Bench bench;
    private Path scenario;

    @BeforeEach
    void write() throws IOException {
        bench = new Bench(folder);
        scenario = bench.write("in/dash.yaml", ONE_PRESS);
    }

    private Path find() {
        return bench.results().resolve("dash-hunt/hunt.yaml");
    }

    @Test
    void findsTheEdgeThatArithmeticGives() throws IOException {
        JsonNode json = bench.play("hunt", scenario, "--json").exits(1).json();

        assertThat(json.get("found").asBoolean()).isTrue();
        assertThat(json.get("faults").asInt()).isEqualTo(1);
        // A stall that starts as the answer is due, at 100ms, has to last past 405ms.
        assertThat(json.at("/edges/0/text").asString()).isEqualTo("holds through a 300ms stall, fails at 310ms");
        assertThat(json.at("/explanation/0/facts")).isNotEmpty();
        assertThat(json.at("/explanation/0/title").asString()).contains("player 1: dash timed out");
        assertThat(json.get("scenario").asString()).isEqualTo(find().toString());
        assertThat(Files.readString(find()))
                .contains("runs: 1", "count: 1", "duration: 13s")
                .doesNotContain("tick_rate", "commands > 2");
        bench.play("run", find()).exits(1);
        bench.play("run", find(), "--set", "timeline.1.for=300ms").exits(0);
    }

    @Test
    void aRateIsNotPushedOverByShrinking() {
        // One stall times out one of ten presses, which is 10% unless time is cut.
        String[] rate = {
            "players=[{script: [{press: dash, at: 1s, every: 2s}]}]", "expect=off", "expect=[timeouts.rate < 15%]"
        };
        JsonNode json = bench.play(
                        "hunt",
                        scenario,
                        "--json",
                        "--set",
                        rate[0],
                        "--set",
                        rate[1],
                        "--set",
                        rate[2],
                        "--set",
                        "hunt.every=off")
                .exits(1)
                .json();
        assertThat(json.get("faults").asInt()).isEqualTo(2);
        bench.play("run", find(), "--set", "timeline=[]").exits(0);
    }

    @Test
    void anEmptyMeasurementIsNoFind() throws IOException {
        Path brief = bench.write(
                "brief.yaml",
                "{ duration: 1s, runs: 1, game: walker, hunt: { outage: 20s..30s }, expect: [ snapshots.stale.rate < 50% ] }");

        JsonNode json =
                bench.play("hunt", brief, "--json", "--trials", 20).exits(0).json();

        assertThat(json.get("unmeasured").asInt()).isPositive();
    }

    @Test
    void threadsAndShardsChangeNothing() throws IOException {
        for (String bound : List.of("hunt.stall=0..400ms", "hunt.stall=0..100ms")) {
            Bench.Outcome whole = bench.play("hunt", scenario, "--trials", 40, "--set", bound, "--threads", 1);
            whole.exits(bound.endsWith("400ms") ? 1 : 0);
            Map<String, String> files = bench.resultFiles();
            assertThat(bench.play("hunt", scenario, "--trials", 40, "--set", bound, "--threads", 3))
                    .isEqualTo(whole);
            Path shards = folder.resolve("shards");
            for (int i = 1; i <= 3; i++) {
                Bench.call("hunt", scenario, "--trials", 40, "--set", bound, "--shard", i + "/3", "--out", shards)
                        .exits(0);
            }
            assertThat(bench.play("merge", shards)).isEqualTo(whole);
            assertThat(bench.resultFiles()).isEqualTo(files);
        }
    }

    @Test
    void mergeRefusesMissingAndMismatchedShards() {
        Path shards = folder.resolve("shards");
        Bench.call("hunt", scenario, "--trials", 2, "--shard", "1/2", "--out", shards)
                .exits(0);
        bench.play("merge", shards).isRefused("missing", "2/2");
        Bench.call("hunt", scenario, "--trials", 2, "--shard", "2/2", "--seed", 2, "--out", shards)
                .exits(0);
        bench.play("merge", shards).isRefused("mismatched", "'seed'");
    }

    @Test
    void findingNothingSaysWhatWasTried() {
        Bench.Outcome outcome = bench.play("hunt", scenario, "--set", "hunt.stall=50ms", "--trials", 30)
                .exits(0);

        assertThat(outcome.out())
                .contains("nothing found in 30 trials", "up to 50ms")
                .doesNotContain("outage");
        assertThat(find()).doesNotExist();
    }

    @Test
    void aScenarioThatAlreadyFailsIsReportedAsSuch() {
        JsonNode json = bench.play("hunt", scenario, "--latency", "1s", "--json")
                .exits(1)
                .json();

        assertThat(json.get("already_fails").asBoolean()).isTrue();
        assertThat(json.get("found").asBoolean()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "--set, hunt.stall=1s..0, reversed", "--set, hunt.loss=10%..1%, reversed",
                "--set, hunt.stal=0..1s, did you mean 'stall'",
        "--set, hunt.loss=0..1s, cannot read", "--trials, 0, not allowed", "--time, 5, needs a unit"
    })
    void badBoundsAndBudgetsAreRefused(String option, String value, String message) {
        bench.play("hunt", scenario, option, value).isRefused(message);
    }

    @Test
    void aFindCarriesRecordingsAndCommandLineSettings() throws IOException {
        bench.write("in/links/a b.csv", "time_s,rtt_ms\n0,100\n1,100\n2,100\n");
        Path traced = bench.write("in/traced.yaml", ONE_PRESS.replace("latency: 100ms", "trace: links/a b.csv"));

        bench.play("hunt", traced, "--set", "netcode.timeout=605ms").exits(1);

        assertThat(Files.readString(find())).contains("../../in/links/a b.csv", "605ms");
        bench.play("run", find()).exits(1);
    }

    @Test
    void aFindOfAUsersOwnNetcodeRunsFromItsNewFolder() {
        Path example = Path.of("../examples/java-netcode/scenario.yaml");

        JsonNode json = bench.play(
                        "hunt",
                        example,
                        "--json",
                        "--runs",
                        1,
                        "--duration",
                        "5s",
                        "--set",
                        "expect=off",
                        "--set",
                        "expect=[snapshot_age.max < 1s]")
                .exits(1)
                .json();

        assertThat(Path.of(json.get("scenario").asString())).content().contains("examples/java-netcode/Resend.java");
        bench.play("run", json.get("scenario").asString()).exits(1);
    }

    @Test
    void anInterruptedHuntKeepsItsBestFind() {
        Source source = new Source.File(scenario);
        OutputOptions output = new OutputOptions();
        output.folder = bench.results();
        HuntOutput results = new HuntOutput(output, folder);
        Hunt hunt = new Hunt(Scenarios.load(source, List.of()), ScenarioText.scenarioSource(source), 1);
        Streams silent = new Streams(System.out, System.err, false, false);

        assertThatThrownBy(() -> hunt.run(Budget.ofTrials(500), new HuntProgress(silent, 500, Long.MAX_VALUE, soFar -> {
                    results.save(soFar);
                    throw new IOException("cut short");
                })))
                .hasMessageContaining("cut short");

        assertThat(find()).content().contains("stopped before shrinking was over");
        bench.play("run", find()).exits(1);
    }

    @Test
    void aGroupsLineIsExplainedByThatGroupsPlayers() throws IOException {
        // The server's freeze meets both players, and the first has to stay as the target of the second's strike.
        Path two = bench.write("two.yaml", """
                duration: 3s
                runs: 1
                netcode: { model: intent, timeout: 400ms }
                players:
                  - { name: first, script: [ { press: strike, at: 1s } ] }
                  - { name: second, script: [ { press: strike, at: 1s } ], expect: [ rollbacks.false == 0 ] }
                hunt: { server_freeze: 0..1s }
                """);
        JsonNode json = bench.play("hunt", two, "--json").exits(1).json();
        assertThat(json.at("/explanation/0/title").asString()).contains("player 2: strike");
    }
}
