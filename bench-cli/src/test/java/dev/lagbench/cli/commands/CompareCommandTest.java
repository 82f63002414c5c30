package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CompareCommandTest {
    /** The round trip is triangular from 0 to 400ms: half exceed 200ms, and an eighth 300ms. */
    private static final String TRIANGULAR = """
            name: triangle
            network: { latency: 200ms, jitter: 100ms, ordered: false }
            netcode: { model: intent, flush: immediate, tick_rate: 10Hz }
            players: [ { count: 2, script: [ { press: dash, every: 4s } ] } ]
            """;

    @TempDir
    Path folder;

    private Bench bench;
    private Path scenario;

    @BeforeEach
    void writeScenario() throws IOException {
        bench = new Bench(folder);
        scenario = bench.write("triangle.yaml", TRIANGULAR);
    }

    private Bench.Outcome compare(Object... args) {
        return bench.play(Stream.concat(Stream.of("compare", scenario), Arrays.stream(args))
                .toArray());
    }

    private static List<String> each(JsonNode json, String pointer) {
        return json.get("cases")
                .valueStream()
                .map(one -> one.at(pointer).toString().replace("\"", ""))
                .toList();
    }

    @Test
    void casesComeInOrderAndEqualWhatRunGives() {
        JsonNode json = compare("--vary", "netcode.timeout=1s,2s", "--vary", "network.loss=0..4%:2%", "--json")
                .exits(0)
                .json();
        assertThat(each(json, "/settings/netcode.timeout")).containsExactly("1s", "1s", "1s", "2s", "2s", "2s");
        assertThat(each(json, "/settings/network.loss")).containsExactly("0%", "2%", "4%", "0%", "2%", "4%");
        assertThat(json.at("/cases/4/report"))
                .isEqualTo(bench.play("run", scenario, "--set", "netcode.timeout=2s", "--loss", "2%", "--json")
                        .json());
    }

    @Test
    void aChangeHasItsIntervalAndItsCost() {
        JsonNode json =
                compare("--vary", "netcode.timeout=200ms,300ms", "--json").json();
        JsonNode fewer = json.at("/cases/1/metrics/timeouts.rate");
        assertThat(0.125 - 0.5)
                .isBetween(fewer.at("/ci95/0").asDouble(), fewer.at("/ci95/1").asDouble());
        assertThat(fewer.get("change").asDouble()).isCloseTo(-0.375, within(0.05));
        assertThat(fewer.get("paired").asBoolean()).isTrue();
        assertThat(json.at("/cases/1/metrics/rollback_delay.p95/change").asDouble())
                .isCloseTo(100, within(1.0));
        assertThat(each(json, "/beaten_by")).containsOnly("null");
    }

    @Test
    void theCostIsShownEvenWhereItDidNotMove() {
        String out = compare("--set", "netcode.timeout=300ms", "--vary", "network.down.loss=0%,20%")
                .out();
        assertThat(out)
                .contains("rollbacks.false.rate")
                .containsPattern(
                        "rollback_delay.p95 +#1 0% +300ms\\s+#2 20% +300ms +0ms +(no clear change|too few samples)")
                .doesNotContain("bytes.up");
    }

    /** Once every answer is in time, a longer wait buys nothing, and delays the rollback of each lost press. */
    @Test
    void marksWhatIsBeatenOnTheSameLinkOnly() {
        JsonNode json = compare("--vary", "network.loss=20%,30%", "--vary", "netcode.timeout=500ms,1s,2s", "--json")
                .json();
        assertThat(each(json, "/beaten_by")).containsExactly("null", "1", "1", "null", "4", "4");
    }

    @Test
    void marksWhatMeetsExpect() {
        Bench.Outcome outcome = compare("--set", "expect=timeouts.rate < 25%", "--vary", "netcode.timeout=200ms,300ms")
                .exits(1);
        assertThat(outcome.out())
                .contains("2 cases, 1 meets expect", "timeouts.rate < 25%, in case 1")
                .containsPattern("200ms +✗")
                .containsPattern("300ms +✓");
    }

    @Test
    void whatOnlySomeModelsHaveIsNotApplicableToTheOthers() {
        JsonNode json = compare(
                        "--set",
                        "expect=timeouts.rate < 25%",
                        "--vary",
                        "netcode.model=intent,replay",
                        "--vary",
                        "netcode.redundancy=2",
                        "--json")
                .exits(0)
                .json();
        assertThat(each(json, "/not_applicable")).containsExactly("[netcode.redundancy]", "[timeouts.rate < 25%]");
        assertThat(json.at("/cases/1/metrics/timeouts.rate").isNull()).isTrue();
        assertThat(json.at("/cases/1/report/scenario/netcode/redundancy").asInt())
                .isEqualTo(2);
    }

    @Test
    void soIsAKeyAtAnyDepth() {
        JsonNode json = compare(
                        "--vary", "netcode.model=intent,tick", "--vary", "netcode.commands.dash.late_ticks=3", "--json")
                .exits(0)
                .json();
        assertThat(each(json, "/not_applicable")).containsExactly("[netcode.commands.dash.late_ticks]", "[]");
        assertThat(json.at("/cases/1/report/scenario/netcode/commands/dash/late_ticks")
                        .asString())
                .isEqualTo("3 ticks");
    }

    @Test
    void soIsATimelineEventAndTheOthersKeepTheirNumbers() throws IOException {
        scenario = bench.write("events.yaml", """
                runs: 2
                duration: 5s
                timeline: [ { at: 1s, event: knockback }, { at: 2s, for: 1s, event: lock }, { at: 3s, for: 1s, event: stall } ]
                """);
        JsonNode json = compare(
                        "--vary",
                        "netcode.model=intent,replay",
                        "--vary",
                        "game=arena,walker",
                        "--set",
                        "timeline.3.for=2s",
                        "--json")
                .exits(0)
                .json();
        assertThat(each(json, "/not_applicable"))
                .containsExactly(
                        "[]",
                        "[the timeline's knockback]",
                        "[the timeline's lock]",
                        "[the timeline's knockback,the timeline's lock]");
        assertThat(json.at("/cases/3/report/scenario/timeline")).hasSize(1);
        assertThat(json.at("/cases/3/report/scenario/timeline/0/for").asString())
                .isEqualTo("2s");
        compare("--vary", "netcode.model=replay,tick").isRefused("events.yaml:3", "unknown event 'lock'");
        compare("--set", "netcode=intent", "--vary", "timeline.1.event=slow,slwo")
                .isRefused("did you mean 'slow'");
    }

    @Test
    void whatNoModelHasIsAnError() {
        compare("--vary", "netcode.model=replay,tick")
                .isRefused("triangle.yaml:3", "'flush' is a key of the model 'intent'");
        compare("--vary", "netcode.model=intent,replay", "--set", "netcode.late_ticks=3")
                .isRefused("'late_ticks'");
        compare("--vary", "netcode.model=intent,replay", "--set", "expect=timeots == 0")
                .isRefused("did you mean");
        compare("--vary", "expect=timeouts == 0,timeots == 0").isRefused("timeots");
    }

    @Test
    void warnsOfAKeyThatChangedNothing() {
        JsonNode json = compare("--vary", "netcode.retry=0,3", "--vary", "network.jitter=50ms,100ms", "--json")
                .json();
        assertThat(json.get("warnings").valueStream().map(JsonNode::asString))
                .containsExactly("varying netcode.retry changed nothing");
    }

    @Test
    void savedReportsCompareAsLiveOnesDo() throws IOException {
        Path before = bench.write(
                "before.json",
                bench.play("run", scenario, "--set", "netcode.timeout=200ms", "--json")
                        .out());
        bench.play("run", scenario, "--set", "netcode.timeout=300ms");
        JsonNode live =
                compare("--vary", "netcode.timeout=200ms,300ms", "--json").json();
        JsonNode saved = bench.play("compare", before, bench.results().resolve("triangle"), "--json")
                .exits(0)
                .json();
        JsonNode mixed = bench.play("compare", before, scenario, "--set", "netcode.timeout=300ms", "--json")
                .json();
        assertThat(each(saved, "/metrics")).isEqualTo(each(live, "/metrics")).isEqualTo(each(mixed, "/metrics"));
        assertThat(each(saved, "/report")).isEqualTo(each(live, "/report"));

        bench.play("compare", before, before, "--runs", 5).isRefused("not played again");
        bench.play("compare", before, bench.write("cut.json", "{ \"format\": 1, "))
                .isRefused("cut.json", "corrupt");
    }

    @Test
    void aHundredCasesFitThePage() {
        String out = compare(
                        "--runs",
                        2,
                        "--duration",
                        "8s",
                        "--vary",
                        "netcode.timeout=100ms..1s:100ms",
                        "--vary",
                        "network.loss=0..45%:5%")
                .exits(0)
                .out();
        assertThat(out).contains("100 cases").containsPattern("(?m)^100  1s +45%");
        assertThat(out.lines().filter(line -> !line.startsWith("Results"))).allMatch(line -> line.length() <= 100);
    }

    @Test
    void usersTextStaysText() throws IOException {
        compare("--runs", 2, "--vary", "name='=SUM(1,\"2\")','<img src=x>|*a*'").exits(0);
        String stem = "sum-1-2-and-img-src-x-a-compare/compare.";
        assertThat(bench.resultFiles().get(stem + "csv")).contains("1,\"'=SUM(1,\"\"2\"\")\",");
        assertThat(bench.resultFiles().get(stem + "md"))
                .contains("\\<img src=x\\>\\|\\*a\\*")
                .doesNotContain(" <img");
    }

    @Test
    void printsWhatItSavesAndReplacesOnlyItsOwn() throws IOException {
        for (String form : List.of("json", "csv", "markdown")) {
            String out = compare("--runs", 2, "--vary", "seed=1,2", "--" + form)
                    .exits(0)
                    .out();
            assertThat(bench.resultFiles())
                    .containsEntry("triangle-compare/compare." + form.replace("markdown", "md"), out);
        }
        Path mine = bench.write("results/triangle-compare/compare.json", "{ \"mine\": true }");
        compare("--vary", "seed=1,2").isRefused("not part of an earlier result");
        assertThat(mine).hasContent("{ \"mine\": true }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            network.loss                  | expected KEY=A,B,C
            network.loss=1%,              | a value is missing
            network.loss=1%               | only one case
            network.los=1%,2%             | did you mean 'loss'
            network.loss=1%,200%          | --vary network.loss=200%
            network.loss=5%..1%:1%        | reversed
            network.loss=1%..5%:0         | above zero
            network.loss=0..100%:1e-30%   | the limit is 1000
            """)
    void refusesABadList(String list, String message) {
        compare("--vary", list).isRefused(message);
        assertThat(bench.results()).doesNotExist();
    }

    @Test
    void refusesABadGrid() {
        compare("--vary", "seed=1..40:1", "--vary", "runs=1..40:1").isRefused("too many cases");
        compare("--vary", "seed=1,2", "--vary", "Seed=3,4").isRefused("varied twice");
        compare("--vary", "seed=1,2", "--json", "--csv").isRefused("choose one");
    }

    @Test
    void peersHaveNoWayDownToSaveOnOrToBound() throws IOException {
        Path duel = bench.write("duel.yaml", "{ runs: 2, duration: 2s, players: [ { count: 2 } ] }");
        JsonNode json = bench.play("compare", duel, "--vary", "netcode.model=tick,peer", "--json")
                .exits(0)
                .json();
        assertThat(json.at("/cases/0/report/counters").has("bytes.down")).isTrue();
        assertThat(json.at("/cases/1/report/counters").has("bytes.down")).isFalse();
        assertThat(json.at("/cases/1/metrics/bytes.down.per_minute/change").isNumber())
                .isFalse();
        assertThat(bench.play("run", duel, "--set", "netcode=peer").exits(0).out())
                .containsPattern("(?m)^  up ")
                .doesNotContainPattern("(?m)^  down ");
        bench.play("run", duel, "--set", "netcode=peer", "--set", "expect=[bytes.down.per_minute < 1kB]")
                .isRefused("bytes.down");
    }
}
