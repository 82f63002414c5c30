package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The gate fails where it has less to go on, and plays the runs that it needs. */
class GateEvidenceTest {
    private static final String INTENT =
            "netcode: { model: intent, tick_rate: 10Hz }\nnetwork: { latency: 100ms, loss: 2% }\n";

    @TempDir
    static Path shared;

    private static Path scenario;
    private static Path baseline;

    private Bench bench;

    @BeforeAll
    static void saveABaseline() throws IOException {
        Bench saving = new Bench(shared);
        scenario = saving.write("intent.yaml", INTENT);
        baseline = shared.resolve("baseline");
        saving.play("run", scenario, "--baseline", baseline, "--update-baseline")
                .exits(0);
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    private Bench.Outcome gate(Path file, Path saved, Object... options) {
        return bench.play(Stream.concat(Stream.of("run", file, "--baseline", saved), Stream.of(options))
                .toArray());
    }

    private static List<String> worse(JsonNode report) {
        return report.get("regressions")
                .valueStream()
                .map(each -> each.get("metric").asString())
                .toList();
    }

    @Test
    void anUnchangedScenarioPlaysOnlyItsOwnRuns() {
        JsonNode found = gate(scenario, baseline, "--json").exits(0).json().get("baseline");
        assertThat(found.get("runs_played").asInt()).isEqualTo(20);
        assertThat(found.get("identical").asBoolean()).isTrue();
    }

    @Test
    void anotherSeedPassesAndAFifthMoreLossDoesNot() {
        gate(scenario, baseline, "--seed", 2).exits(0);
        assertThat(worse(gate(scenario, baseline, "--seed", 2, "--loss", "2.4%", "--json")
                        .exits(1)
                        .json()))
                .contains("timeouts.rate");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            network.loss=100%                            | timeouts.rate
            timeline=[{at: 0s, for: 60s, event: freeze}] | downtime.rate
            netcode.timeout=30s                          | rollback_delay.p95
            """)
    void aGameThatPlaysLessOrWaitsLongerHasNotImproved(String setting, String metric) {
        JsonNode report =
                gate(scenario, baseline, "--set", setting, "--json").exits(1).json();
        assertThat(worse(report)).contains(metric);
        assertThat(report.at("/baseline/improvements")).isEmpty();
    }

    @Test
    void aCommandThatIsAppliedTwiceFails() {
        assertThat(worse(gate(
                                scenario,
                                baseline,
                                "--set",
                                "netcode.guard=open",
                                "--set",
                                "network.duplicate=50%",
                                "--json")
                        .exits(1)
                        .json()))
                .contains("commands.applied_twice.rate");
    }

    @Test
    void aBaselineOfThreeRunsStillCatchesADeadLink() {
        Path few = bench.folder().resolve("few");
        gate(scenario, few, "--runs", 3, "--update-baseline", "--max-runs", 3).exits(0);
        JsonNode found = gate(scenario, few, "--runs", 3, "--loss", "100%", "--json")
                .exits(1)
                .json()
                .get("baseline");
        assertThat(found.get("missing").toString()).contains("confirm_time");
        assertThat(found.get("improvements")).isEmpty();
    }

    @Test
    void withoutTheRunsItSaysHowManyAndDoesNotPass() {
        Path few = bench.folder().resolve("few");
        assertThat(gate(scenario, few, "--update-baseline", "--max-runs", 20)
                        .exits(0)
                        .out())
                .contains("the gate needs about");
        gate(scenario, few).exits(0);
        JsonNode report = gate(scenario, few, "--seed", 2, "--loss", "3%", "--json")
                .exits(1)
                .json();
        assertThat(worse(report)).isEmpty();
        int needed = report.at("/baseline/runs_needed").asInt();
        assertThat(gate(scenario, few, "--update-baseline", "--max-runs", needed * 2)
                        .out())
                .doesNotContain("the gate needs about");
        gate(scenario, few, "--seed", 2).exits(0);
    }

    @Test
    void aScenarioWithNoBaselineFailsUntilItHasOne() throws IOException {
        Path renamed = bench.write("renamed.yaml", INTENT);
        assertThat(bench.play("run", scenario, renamed, "--baseline", baseline)
                        .exits(1)
                        .out())
                .contains("PASS  intent", "FAIL  renamed", "it has no baseline");
        assertThat(bench.resultFiles().get("junit.xml")).contains("<failure");
    }

    /** Netcode whose counter and histogram are both the setting 'level', 60 times a second. */
    private Path ownNetcode(String language, String better) throws IOException {
        String json = better.isEmpty() ? "" : ", \"better\": \"" + better + "\"";
        String metrics = "[{\"name\": \"hits\"" + json + "}]";
        String histograms = "[{\"name\": \"miss\", \"unit\": \"m\"" + json + "}]";
        String java = better.isEmpty() ? "" : ".better(Metric.Better." + better.toUpperCase(Locale.ROOT) + ")";
        String file =
                Map.of("java", "Own.java", "js", "own.mjs", "python", "own.py").get(language);
        String template = Files.readString(Path.of("src/test/resources/own-metrics", file));
        bench.write(
                file,
                template.replace("/* better */", java)
                        .replaceAll("(COUNTERS = )\\[\\]", "$1" + metrics)
                        .replaceAll("(HISTOGRAMS = )\\[\\]", "$1" + histograms));
        String code = language.equals("java")
                ? "source: " + file
                : "command: [" + (language.equals("js") ? "node" : "python3") + ", " + file + "]";
        return bench.write(
                "own.yaml", "runs: 8\nduration: 1s\ngame: walker\nnetcode: { " + code + ", tick_rate: 10Hz }\n");
    }

    @ParameterizedTest
    @CsvSource({
        "java, lower, 0, 1",
        "java, higher, 1, 0",
        "java, neither, 0, 0",
        "java, '', 1, 1",
        "js, lower, 0, 1",
        "python, higher, 1, 0"
    })
    void aUsersMetricIsShownAndGatedTheWayThatItDeclares(String language, String better, int onFall, int onRise)
            throws IOException {
        Path own = ownNetcode(language, better);
        Path saved = bench.folder().resolve("baseline");
        assertThat(gate(own, saved, "--update-baseline", "--max-runs", 8)
                        .exits(0)
                        .out())
                .contains("  hits ", "  miss ");
        assertThat(bench.resultFiles().get("own/report.html")).contains("\"name\":\"hits\"", "\"name\":\"miss\"");
        gate(own, saved, "--set", "netcode.level=2").exits(onFall);
        Bench.Outcome risen = gate(own, saved, "--set", "netcode.level=8").exits(onRise);
        assertThat(risen.out().contains("declare which is better")).isEqualTo(better.isEmpty());
        // Whichever way is better, a report that has stopped is no gain.
        assertThat(gate(own, saved, "--set", "netcode.level=0").exits(1).out())
                .contains("The baseline measured hits, miss")
                .doesNotContain("  Better ");
    }
}
