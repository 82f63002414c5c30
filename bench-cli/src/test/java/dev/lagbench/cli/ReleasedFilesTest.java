package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the first release wrote, with the scenario that it wrote them from, still opens whole and still gates. */
class ReleasedFilesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");

    private Bench bench;

    @BeforeEach
    void start(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    private Bench.Outcome gate(String name, Object... options) {
        return bench.play(Stream.concat(
                        Stream.of("run", RELEASED.resolve(name + ".yaml"), "--baseline", RELEASED.resolve("baseline")),
                        Stream.of(options))
                .toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void aBaselinePassesItsScenarioAndFailsAWorseOne(String name) {
        assertThat(gate(name).exits(0).out()).doesNotContain("Changed");
        assertThat(gate(name, "--loss", "50%", "--json").exits(1).json().get("regressions"))
                .isNotEmpty();
        gate(name, "--set", "timeline=[{at: 0s, for: 60s, event: freeze}]").exits(1);
    }

    @Test
    void whatABaselineCountedDifferentlyIsNamedAndWhatItLacksIsNoPass() {
        assertThat(gate("intent").out().replaceAll("\\s+", " "))
                .contains("counted confirm_time differently", "lacks rollback_delay.p95");
        assertThat(gate("intent", "--set", "netcode.timeout=30s").exits(1).out())
                .contains("FAIL");
    }

    @Test
    void aKeyThatIsNewerThanTheBaselineIsAChangeUnlessItHasItsDefault() {
        assertThat(gate("replay", "--set", "netcode.reconcile=always").exits(1).out())
                .contains("netcode.reconcile: unset → always");
    }

    @ParameterizedTest
    @CsvSource({"tick, bytes.down", "peer, bytes.up"})
    void bytesThatWereCountedDifferentlyDoNotFail(String name, String metric) {
        assertThat(gate(name).exits(0).out().replaceAll("\\s+", " "))
                .contains("counted " + metric + " differently", "--update-baseline");
    }

    @Test
    void bytesOverTcpWereCountedDifferently() throws IOException {
        String saved = Files.readString(RELEASED.resolve("baseline/intent.json"));
        Path baseline = bench.write("old/intent.json", saved.replace("\"udp\"", "\"tcp\""))
                .getParent();
        Path scenario = RELEASED.resolve("intent.yaml");
        String out = bench.play("run", scenario, "--baseline", baseline, "--set", "network.transport=tcp")
                .out();
        assertThat(out.replaceAll("\\s+", " ")).contains("bytes.up, bytes.down differently");
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay"})
    void aReportOpensWhole(String name) throws IOException {
        Path saved = RELEASED.resolve(name + ".report.json");
        JsonNode stored = JsonMapper.shared().readTree(Files.readString(saved));
        JsonNode cases = bench.play("compare", saved, RELEASED.resolve(name + ".yaml"), "--json")
                .exits(0)
                .json()
                .get("cases");
        assertThat(cases.at("/0/report")).isEqualTo(stored);
        JsonNode change = cases.at("/1/metrics/corrections.per_minute/change");
        assertThat(change.isNumber()).isTrue();
        // Since intent sends in batches, the same seed loses other messages.
        assertThat(change.asDouble() == 0).isEqualTo(name.equals("replay"));
        assertThat(cases.at("/1/metrics/confirm_time.p95").has("change")).isEqualTo(name.equals("replay"));
    }

    /** The stored rate was a share of all ticks, and the history of this scenario is full for many of them. */
    @Test
    void lostInputsBecomeAShareOfThoseMade() throws IOException {
        Path saved = RELEASED.resolve("replay.report.json");
        JsonNode counters =
                JsonMapper.shared().readTree(Files.readString(saved)).get("counters");
        double made = counters.at("/inputs/count").asDouble()
                - counters.at("/inputs.history_full/count").asDouble();
        JsonNode cases = bench.play("compare", saved, RELEASED.resolve("replay.yaml"), "--json")
                .json()
                .get("cases");
        assertThat(counters.at("/inputs.history_full/count").asInt()).isPositive();
        assertThat(cases.at("/0/metrics/inputs.lost.rate/value").asDouble())
                .isCloseTo(counters.at("/inputs.lost/count").asDouble() / made, within(1e-6));
    }
}
