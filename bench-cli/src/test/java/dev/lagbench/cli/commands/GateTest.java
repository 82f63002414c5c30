package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Bench.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import tools.jackson.databind.JsonNode;

class GateTest {
    private static final String DASHES = """
            netcode: { model: intent, tick_rate: 10Hz }
            network: { latency: 100ms }
            players: [ { script: [ { press: dash, every: 4s } ] } ]
            """;

    private Bench bench;
    private Path baseline;
    private Path dashes;

    @BeforeEach
    void writeBaseline(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
        baseline = folder.resolve("baseline");
        dashes = bench.write("suite/dashes.yaml", DASHES);
        gate("--update-baseline").exits(0);
    }

    private Outcome gate(Object... more) {
        return bench.play(Stream.concat(Stream.of("run", dashes.getParent(), "--baseline", baseline), Stream.of(more))
                .toArray());
    }

    @Test
    void aRegressionNamesTheMetricTheCauseAndTheWorstRun() throws IOException {
        String saved = Files.readString(baseline.resolve("dashes.json"));
        assertThat(gate().exits(0).out())
                .contains("no regression", "19 times in 20")
                .doesNotContain("Changed");
        JsonNode report = gate("--set", "network.down={ loss: 40% }", "--json")
                .exits(1)
                .json()
                .get(0);
        JsonNode worse = report.get("regressions")
                .valueStream()
                .filter(each -> each.get("metric").asString().startsWith("timeouts"))
                .findFirst()
                .orElseThrow();
        assertThat(worse.get("metric").asString()).isEqualTo("timeouts.rate");
        assertThat(worse.get("after").asDouble()).isCloseTo(0.4, within(0.1));
        assertThat(worse.at("/cause/metric").asString()).isEqualTo("timeouts.ack_lost.rate");
        assertThat(worse.get("command").asString())
                .startsWith("bench explain ")
                .endsWith(" --run " + worse.get("worst_run") + " --set 'network.down={ loss: 40% }'");
        assertThat(report.at("/baseline/changed_settings/network.down/1").asString())
                .isEqualTo("{ loss: 40% }");
        assertThat(report.get("passed").asBoolean()).isFalse();
        assertThat(bench.resultFiles().get("summary.md")).contains("❌", "`timeouts.ack_lost.rate`");
        assertThat(bench.resultFiles().get("junit.xml")).contains("name=\"baseline\" time=\"0\"><failure");
        assertThat(baseline.resolve("dashes.json")).hasContent(saved);
    }

    @Test
    void theFirstLineTakesInTheGate() {
        assertThat(gate().exits(0).out()).startsWith("PASS  dashes: no expectations were set; no regression\n");
        assertThat(gate("--latency", "400ms").exits(1).out())
                .startsWith("FAIL  dashes: no expectations were set; 1 regression\n")
                .doesNotContain("PASS");
    }

    @Test
    void anUpdateAcceptsARegressionAndUndoingItIsAnImprovement() {
        assertThat(gate("--loss", "30%", "--update-baseline").exits(0).out()).contains("to accept", "is updated");
        assertThat(gate().exits(0).out()).contains("Better   timeouts.rate");
    }

    @Test
    void marginsDecideWhatFails() {
        gate("--latency", "104ms", "--set", "gate.delay.up.mean=5%").exits(0);
        gate("--latency", "104ms", "--set", "gate.delay.up.mean=3%").exits(1);
        gate("--latency", "400ms").exits(1);
        gate("--latency", "400ms", "--set", "gate={ Confirm-Time: 300% }").exits(0);
        gate("--loss", "30%", "--set", "gate=off").exits(0);
        gate("--loss", "30%", "--set", "gate=off", "--set", "gate.timeouts=10%").exits(1);
        gate("--set", "gate.timeots=5%").isRefused("did you mean 'timeouts'");
        gate("--set", "gate.timeouts=0.1").isRefused("10% or 0.1%");
        gate("--set", "gate.confirm_time.max=5%").isRefused("cannot be gated");
        gate("--runs", "1").exits(0);
        gate("--runs", "1", "--loss", "30%").exits(1);
        gate("--max-runs", "0").isRefused("--max-runs");
    }

    @Test
    void aGroupRegressesEvenWhereTheTotalHidesIt() throws IOException {
        String group =
                "  - { name: %s, count: %d, script: [ { press: dash, every: 4s } ], network: { latency: %dms } }\n";
        bench.write(
                "suite/dashes.yaml",
                "netcode: intent\nplayers:\n" + group.formatted("far", 1, 400) + group.formatted("near", 1, 50));
        gate("--update-baseline").exits(0);
        JsonNode worse = gate("--set", "players.near.network.latency=100ms", "--json")
                .exits(1)
                .json()
                .at("/0/regressions");
        assertThat(worse.findValuesAsString("group")).contains("near").doesNotContain("far");
    }

    @Test
    void aNewScenarioAndAVanishedOneFailUntilTheUpdate() throws IOException {
        Path other = bench.write("suite/deep/other.yaml", DASHES);
        Path mine = bench.write("baseline/notes.json", "{ \"format\": 1 }");
        assertThat(gate().exits(1).out()).contains("it has no baseline");
        assertThat(gate("--update-baseline").exits(0).out()).contains("saved as a new baseline");
        Path copy = Files.copy(baseline.resolve("other.json"), baseline.resolve("other-kept.json"));
        bench.play("run", other.getParent(), "--baseline", baseline, "--update-baseline")
                .exits(0);
        assertThat(baseline.resolve("dashes.json")).exists();
        Files.delete(other);
        bench.play("run", dashes, "--baseline", baseline).exits(0);
        assertThat(gate().exits(1).out()).contains("other: is in the baseline but no longer");
        assertThat(gate("--json").exits(1).err()).contains("'other'");
        gate("--update-baseline").exits(0);
        assertThat(baseline.resolve("other.json")).doesNotExist();
        assertThat(List.of(mine, copy)).allMatch(Files::exists);
        gate().exits(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(?s).* | '' | corrupt",
                "(?s)\"batches.* | '' | broken JSON",
                "\"format\": 1 | \"format\": 2 | newer Lagbench",
                "\"kind\" | \"sort\" | not a baseline",
                "\"commands\": \\[ 15, | \"commands\": [ | 'is missing or wrong'",
                "\"commands\": \\[ 15, | \"commands\": [ -15, | 'is missing or wrong'",
                "\"player_minutes\" | \"minutes\" | corrupt"
            })
    void anUnsoundBaselineIsRefusedAndLeftAlone(String pattern, String replacement, String message) throws IOException {
        Path file = baseline.resolve("dashes.json");
        String damaged = Files.readString(file).replaceFirst(pattern, replacement);
        Files.writeString(file, damaged);
        gate().isRefused("dashes.json", message);
        gate("--update-baseline").isRefused(message);
        assertThat(Files.readString(file)).isEqualTo(damaged);
    }

    @Test
    void aBaselineMayBeSavedOnWindows() throws IOException {
        Path file = baseline.resolve("dashes.json");
        Files.writeString(file, "\ufeff" + Files.readString(file).replace("\n", "\r\n"));
        gate().exits(0);
    }

    @Test
    void aMissingOrUnrelatedBaselineIsRefused() {
        Path missing = baseline.resolveSibling("typo");
        bench.play("run", dashes, "--baseline", missing).isRefused("no baseline", "--update-baseline");
        assertThat(missing).doesNotExist();
        bench.play("run", "refill", "--baseline", baseline).isRefused("none of these");
        bench.play("run", dashes, "--update-baseline").isRefused("--baseline DIR");
    }

    @Test
    void usersTextStaysText() throws Exception {
        Path file = bench.write("it's odd.yaml", DASHES + "name: \"<b>&]]> `a`|@team \\uFFFF\"\n");
        bench.play("run", file, "--baseline", baseline, "--update-baseline").exits(0);
        assertThat(bench.play("run", file, "--baseline", baseline, "--loss", "30%")
                        .exits(1)
                        .out())
                .contains("it'\\''s odd.yaml' --run");
        Element suite = (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(bench.results().resolve("junit.xml").toFile())
                .getElementsByTagName("testsuite")
                .item(0);
        assertThat(suite.getAttribute("name")).isEqualTo("<b>&]]> `a`|@team <U+FFFF>");
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(List.of(
                        suite.getParentNode(),
                        suite,
                        suite.getElementsByTagName("testcase").item(0)))
                .extracting(node -> ((Element) node).getAttribute("time"))
                .containsOnly("0");
        assertThat(bench.resultFiles().get("summary.md")).contains("| `` <b>&]]> `a`\\|@team <U+FFFF> `` |");
    }

    @Test
    void aSummaryOfTheUsersOwnIsNeverReplaced() throws IOException {
        Path mine = bench.write("results/summary.md", "mine");
        gate().isRefused("summary.md");
        assertThat(mine).hasContent("mine");
    }
}
