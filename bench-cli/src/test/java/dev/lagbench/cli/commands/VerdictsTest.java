package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Games that are broken, silent or frozen do not meet their expectations. */
class VerdictsTest {
    private static final String DEAD = "runs: 3\nduration: 10s\nnetwork: { latency: 100ms, loss: 100% }\n";

    private Bench bench;

    @BeforeEach
    void start(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    private Bench.Outcome run(String yaml, Object... options) throws IOException {
        return bench.play(Stream.concat(Stream.of("run", bench.write("s.yaml", yaml)), Stream.of(options))
                .toArray());
    }

    private static String flat(Bench.Outcome outcome) {
        return outcome.out().replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replay                          | inputs.lost.rate < 5%       | 100%
            tick                            | error.p95 < 1cm             | there were no samples
            tick                            | input_delay.p95 < 150ms     | there were no samples
            tick                            | rtt.p50 < 120ms             | there were no samples
            tick                            | inputs.late == 0            | the game did not play
            peer                            | corrections.per_minute < 50 | the game did not play
            peer                            | desyncs == 0                | the game did not play
            {model: intent, timeout: 200ms} | confirm_time.p95 < 250ms    | no press was confirmed
            intent                          | rollbacks.false.rate < 1%   | the game did not play
            """)
    void nothingHoldsOnADeadLink(String netcode, String line, String why) throws IOException {
        assertThat(flat(run(DEAD + "netcode: " + netcode + "\nexpect: ['" + line + "']")
                        .exits(1)))
                .contains("✗ " + line, why);
    }

    @Test
    void aScenarioCanStillAskAboutADeadLinkOrALongFreeze() throws IOException {
        run(DEAD + "netcode: intent\nexpect: ['timeouts.rate == 100%']").exits(0);
        run(DEAD + "netcode: intent\nexpect: ['rollbacks.false == 0', 'downtime.rate > 50%']")
                .exits(0);
        String frozen = "runs: 3\nduration: 10s\ntimeline: [{at: 1s, for: 8s, event: freeze}]\n";
        run(frozen + "expect: ['snaps == 0']").exits(1);
        run(frozen + "expect: ['snaps == 0', 'downtime.per_run <= 8.5s']").exits(0);
        run(frozen + "expect: ['snaps == 0', 'downtime.frozen > 0']").exits(0);
        run(frozen + "expect: ['snaps == 0', 'downtime.frozen > 0']", "--loss", "100%")
                .exits(1);
        run(DEAD + "netcode: peer\nexpect: ['desyncs == 0', 'frames.stalled > 0']")
                .exits(1);
        run(DEAD + "netcode: peer\nexpect: ['desyncs == 0', 'downtime.rate > 1%']")
                .exits(1);
        // A bound on one cause allows none of the others.
        run(frozen + "expect: ['snaps == 0', 'downtime.disconnected == 0']").exits(1);
    }

    @Test
    void oneDeadGroupIsNotHiddenByTheOthers() throws IOException {
        String yaml =
                "runs: 3\nduration: 10s\nnetcode: intent\nplayers: [{name: fine, count: 9}, {name: dead, network: {loss: 100%}}]\n";
        assertThat(flat(run(yaml + "expect: ['rollbacks.false == 0']").exits(1)))
                .contains("the group 'dead' was cut off");
        run(yaml, "--set", "players.fine.expect=rollbacks.false == 0").exits(0);
    }

    /** One knockback a second is 60 a minute, and 36 where the player is away for two fifths of the time. */
    @Test
    void aFaultByTheMinuteGoesByTheMinutesPlayed() throws IOException {
        String yaml = """
                runs: 2
                netcode: intent
                players: [{script: []}]
                timeline:
                  - { at: 24500ms, every: 1s, event: knockback }
                  - { at: 0s, for: 24s, event: freeze }
                """;
        assertThat(flat(run(yaml + "expect: ['corrections.per_minute < 50']").exits(1)))
                .contains(" 36 ", "40% of the time");
        run(yaml + "expect: ['corrections.per_minute < 61']").exits(0);
    }

    @Test
    void anObservationNeedsSamplesAndTheSizeOfAFaultDoesNot() throws IOException {
        String still = "runs: 2\nduration: 2s\nplayers: [{script: [{move: still}]}]\n";
        run(still + "expect: ['confirm_time.p50 < 1s']").exits(1);
        run(still + "expect: ['correction_size.p95 < 1cm', 'rollback_delay.max < 1s']")
                .exits(0);
    }

    /** With 10% loss each way, 19% of presses time out, and the rest are confirmed in about 120ms. */
    @Test
    void aPressThatTimedOutIsSlowerThanAnyLimit() throws IOException {
        String yaml = "netcode: {model: intent, timeout: 200ms}\nnetwork: {latency: 100ms, loss: 10%}\n";
        assertThat(flat(run(yaml + "expect: ['confirm_time.p95 < 250ms']").exits(1)))
                .contains("of the presses timed out");
        run(yaml + "expect: ['confirm_time.p50 < 250ms']").exits(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            game.drift=1%                               | desyncs        | does not step alike
            network.latency=600ms                       | frames.stalled | waited for another's input
            timeline=[{at: 2s, for: 5s, event: stall}]  | disconnects    | the link had a stall until 7.000s
            """)
    void aPeersFaultIsShownExplainedComparedAndGated(String setting, String metric, String explained)
            throws IOException {
        String yaml = "runs: 5\nduration: 10s\nnetcode: peer\nnetwork: {latency: 60ms}\n";
        Path baseline = bench.folder().resolve("baseline");
        run(yaml, "--baseline", baseline, "--update-baseline", "--max-runs", 40).exits(0);
        Path healthy = Files.copy(
                bench.results().resolve("s/report.json"), bench.folder().resolve("healthy.json"));

        String gated = flat(run(yaml, "--baseline", baseline, "--set", setting).exits(1));
        assertThat(gated)
                .containsPattern("What went wrong .* " + metric + " [1-9]")
                .contains("Worse " + metric);
        assertThat(bench.resultFiles().get("s/report.html"))
                .contains("\"text\":\"FAIL\"", "\"name\":\"" + metric + "\"")
                .doesNotContain("\"PASS\"");
        assertThat(flat(Bench.call("explain", bench.folder().resolve("s.yaml"), "--set", setting)))
                .contains(metric, explained);
        assertThat(flat(bench.play("compare", healthy, bench.results().resolve("s"))))
                .containsPattern(metric + "\\.\\w+ #1 \\S* ?0%? #2 \\S* ?\\S+ \\S+ worse");
    }

    @Test
    void aLongerWaitIsWorseAndTooFewSamplesAreCalledThat() {
        String words =
                flat(bench.play("compare", "dash-on-4g", "--set", "expect=off", "--vary", "netcode.timeout=500ms,3s"));
        assertThat(words).contains("rollback_delay.p95 #1 500ms 500ms #2 3s 3s +2.5s worse");
        assertThat(flat(bench.play(
                        "compare",
                        "dash-on-4g",
                        "--set",
                        "expect=off",
                        "--vary",
                        "netcode.timeout=500ms,3s",
                        "--runs",
                        1)))
                .contains("too few samples")
                .doesNotContain(" worse ", " better ");
    }

    @Test
    void aGridHoldsEachLinkAgainstItsOwnFirstCase() {
        JsonNode cases = bench.play(
                        "compare",
                        "input-redundancy",
                        "--set",
                        "expect=off",
                        "--runs",
                        3,
                        "--json",
                        "--vary",
                        "network.loss=10%,30%",
                        "--vary",
                        "netcode.redundancy=1,4")
                .json()
                .get("cases");
        assertThat(cases.valueStream()
                        .map(each ->
                                each.at("/metrics/inputs.lost.rate/against").asInt(0)))
                .containsExactly(0, 1, 0, 3);
        assertThat(cases.at("/3/metrics/inputs.lost.rate/verdict").asString()).isEqualTo("better");
    }
}
