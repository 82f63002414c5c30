package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Bench.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RunCommandTest {
    private static final String DASHES = """
            duration: 10s
            runs: 4
            network: { latency: 100ms }
            netcode: intent
            players:
              - script: [ { press: dash, every: 5s } ]
            expect: [ "timeouts == 0" ]
            """;

    private Bench bench;
    private Path dashes;

    @BeforeEach
    void writeScenario(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
        dashes = bench.write("dashes.yaml", DASHES);
    }

    @Test
    void showsTheRoundTripWhereNothingElseWasTimed() {
        assertThat(bench.play("run", dashes).out()).doesNotContain("rtt");
        assertThat(bench.play("run", dashes, "--set", "players.1.script=[]", "--set", "netcode.flush=immediate")
                        .out())
                .containsPattern("rtt +100ms");
    }

    @Test
    void printsASummaryAndWritesResults() throws IOException {
        Outcome outcome = bench.play("run", dashes).exits(0);
        assertThat(outcome.out())
                .contains("dashes", "timeouts", "open report.html")
                .doesNotContain("\u001b");
        assertThat(outcome.err()).isEmpty();
        assertThat(bench.resultFiles())
                .containsKeys(
                        "index.html",
                        "dashes/report.html",
                        "dashes/report.json",
                        "dashes/confirm_time.hgrm",
                        "dashes/histograms.hlog");
    }

    @Test
    void jsonIsTheSavedReportAndNothingElse() throws IOException {
        Outcome outcome = bench.play("run", dashes, "--json").exits(0);
        assertThat(outcome.out()).isEqualTo(bench.resultFiles().get("dashes/report.json"));
        assertThat(outcome.json().at("/counters/commands/count").asInt()).isEqualTo(4 * 2);
    }

    @Test
    void aFailedExpectationExitsOneAndStillWritesResults() throws IOException {
        JsonNode report =
                bench.play("run", dashes, "--loss", "100%", "--json").exits(1).json();
        assertThat(report.get("passed").asBoolean()).isFalse();
        assertThat(bench.resultFiles()).containsKey("dashes/report.json");
    }

    @Test
    void oneFailureFailsTheSuiteAndTheRestStillRun() throws IOException {
        Path failing = bench.write("failing.yaml", DASHES.replace("== 0", "> 0"));
        JsonNode reports = bench.play("run", failing, dashes, "--json").exits(1).json();
        assertThat(reports.valueStream().map(report -> report.get("passed").asBoolean()))
                .containsExactly(false, true);
    }

    @Test
    void aFolderGivesAnArrayEvenOfOne() throws IOException {
        bench.write("suite/_base.yaml", DASHES);
        bench.write("suite/deep/only.yaml", "extends: ../_base.yaml");
        JsonNode reports = bench.play("run", bench.folder().resolve("suite"), "--json")
                .exits(0)
                .json();
        assertThat(reports.isArray()).isTrue();
        assertThat(reports.valueStream()
                        .map(report -> report.at("/scenario/name").asString()))
                .containsExactly("only");
    }

    @ParameterizedTest
    @CsvSource({
        "--runs, 3, runs=3",
        "--seed, 7, seed=7",
        "--duration, 15s, duration=15s",
        "--latency, 40, network.latency=40ms",
        "--jitter, 5ms, network.jitter=5ms",
        "--loss, 10%, network.loss=10%",
        "--stall, 200/3, network.stall=200ms every 3s"
    })
    void anOptionIsShortForItsKey(String option, String value, String setting) {
        String report = bench.play("run", dashes, "--json", option, value).out();
        assertThat(report)
                .isNotEmpty()
                .isEqualTo(bench.play("run", dashes, "--json", "--set", setting).out())
                .isNotEqualTo(bench.play("run", dashes, "--json").out());
    }

    @Test
    void optionsReachTheSimulation() {
        JsonNode report = bench.play("run", dashes, "--json", "--runs=3", "--duration=20s", "--latency=300ms")
                .exits(0)
                .json();
        assertThat(report.at("/counters/commands/count").asInt()).isEqualTo(3 * 4);
        assertThat(report.get("histograms").get("delay.up").get("p50").asDouble())
                .isCloseTo(150, within(0.5));
    }

    @Test
    void theLaterOfTwoSettingsWins() {
        assertThat(bench.play("run", dashes, "--json", "--set", "runs=2", "--runs", "3")
                        .json()
                        .at("/scenario/runs")
                        .asInt())
                .isEqualTo(3);
        assertThat(bench.play("run", dashes, "--json", "--runs", "3", "--set", "runs=2")
                        .json()
                        .at("/scenario/runs")
                        .asInt())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"intent", "replay"})
    void threadsDoNotChangeAByte(String model) throws IOException {
        Path file =
                bench.write("lossy.yaml", "{ netcode: " + model + ", runs: 11, network: { loss: 20%, jitter: 30 } }");
        bench.play("run", file, "--threads=1").exits(0);
        Map<String, String> alone = bench.resultFiles();
        assertThat(alone).containsKey("lossy/report.json");
        bench.play("run", file, "--threads=5").exits(0);
        assertThat(bench.resultFiles()).isEqualTo(alone);
    }

    @Test
    void colourNeedsATerminalAndYieldsToNoColor() {
        Object[] args = {"run", dashes, "--out", bench.results()};
        assertThat(Bench.call(true, Map.of(), args).out()).contains("\u001b[");
        assertThat(Bench.call(true, Map.of("NO_COLOR", ""), args).out()).contains("\u001b[");
        assertThat(Bench.call(true, Map.of("NO_COLOR", "1"), args).out()).doesNotContain("\u001b");
        assertThat(Bench.call(true, Map.of("TERM", "dumb"), args).out()).doesNotContain("\u001b");
    }

    @ParameterizedTest
    @CsvSource({
        "--loss, 0.02, 2%",
        "--runs, 0, --runs",
        "--runs, many, --runs",
        "--duration, -1s, --duration",
        "--threads, 0, --threads",
        "--threads, 1000000, --threads",
        "--threads, two, --threads",
        "--set, network.los=1%, loss",
        "--set, runs, KEY=VALUE",
        "--latncy, 5, --latency"
    })
    void aBadOptionIsRefusedAndEarlierResultsStay(String option, String value, String hint) throws IOException {
        bench.play("run", dashes).exits(0);
        Map<String, String> earlier = bench.resultFiles();
        bench.play("run", dashes, option, value).isRefused(hint);
        assertThat(bench.resultFiles()).isEqualTo(earlier);
    }

    @Test
    void everyBadFileIsReportedBeforeAnyGoodOneRuns() throws IOException {
        Path typo = bench.write("typo.yaml", "network:\n  latncy: 5ms\n");
        Path metric = bench.write("metric.yaml", "expect: [ 'timeots < 1' ]\n");
        bench.play("run", dashes, typo, metric).isRefused("typo.yaml:2:3", "'latency'", "metric.yaml:1");
        assertThat(bench.results()).doesNotExist();
    }

    @Test
    void namesThatShareAFolderAreRefusedBeforeAnythingRuns() throws IOException {
        Path one = bench.write("one.yaml", "name: Big Dash");
        Path two = bench.write("two.yaml", "name: big-dash");
        bench.play("run", dashes, one, two).isRefused("big-dash");
        assertThat(bench.results()).doesNotExist();
    }

    @Test
    void anOutThatCannotBeAFolderIsRefused() {
        Bench.call("run", dashes, "--out", dashes).isRefused("dashes.yaml");
        Bench.call("run", dashes, "--out", dashes.resolve("below")).isRefused("dashes.yaml");
        assertThat(dashes).hasContent(DASHES);
    }

    @Test
    void aFolderOfTheUsersOwnIsNeverReplaced() throws IOException {
        bench.write("results/dashes/notes.txt", "mine");
        bench.play("run", dashes).isRefused("dashes");
        assertThat(bench.resultFiles())
                .containsEntry("dashes/notes.txt", "mine")
                .doesNotContainKey("dashes/report.json");
    }

    @Test
    void anUnknownScenarioGetsASuggestion() {
        bench.play("run", "dash-on-4").isRefused("dash-on-4g");
    }
}
