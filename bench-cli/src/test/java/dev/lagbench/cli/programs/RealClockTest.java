package dev.lagbench.cli.programs;

import static dev.lagbench.cli.programs.EchoGame.flat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Healthy programs on the real clock. */
class RealClockTest {
    private EchoGame game;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        game = EchoGame.in(folder);
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        game.assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void eachGroupPlaysOverItsOwnLink(String transport) throws IOException {
        JsonNode report = game.run(
                        "programs.settings.transport=" + transport,
                        "players=[{name: near}, {name: far, network: {latency: 200ms}}]",
                        "programs.watch.said={match: told, from: server}",
                        "--json")
                .exits(0)
                .json();
        assertThat(report.get("repeatable").asBoolean()).isFalse();
        assertThat(report.at("/counters/downtime/count").asLong()).isZero();
        // No machine, however busy, makes a round trip shorter than its link.
        assertThat(report.at("/groups/near/histograms/rtt/min").asDouble()).isGreaterThanOrEqualTo(39.9);
        assertThat(report.at("/groups/far/histograms/rtt/min").asDouble()).isGreaterThanOrEqualTo(199.9);
        assertThat(report.at("/groups/far/histograms/delay.up/min").asDouble()).isEqualTo(100);
        assertThat(game.bench().resultFiles().get("s/output.log"))
                .containsPattern("player 2 +told 2 of 2, 2st,\\$OTHER, run 1");
    }

    @Test
    void aLineIsPutBesideWhatTheLinkDidAndIsExplainedFromTheRecording() throws IOException {
        String summary = game.run(
                        "duration=2s", "timeline=[{at: 500ms, for: 400ms, event: outage}]", "expect=gaps == 0")
                .exits(1)
                .out();
        assertThat(flat(summary)).contains("✗ gaps == 0 1", ".after_outage 1", "coincided with an outage");

        Bench.Outcome explained =
                Bench.call("explain", game.bench().results().resolve("s")).exits(0);
        assertThat(flat(explained.out())).contains("0.500s there was an outage until 0.900s", "printed: gap <b>of");
        assertThat(game.started()).as("nothing was played again").hasSize(2);
        game.bench()
                .resultFiles()
                .forEach((name, text) -> assertThat(text).as(name).doesNotContain("\u001b"));
        assertThat(game.bench().resultFiles().get("s/report.html"))
                .contains("printed: gap")
                .doesNotContain("<b>of");
    }

    @Test
    void linesThatComeCloseTogetherAreOneEvent() {
        JsonNode counters = game.run(
                        "programs.watch.bursts={match: pong, fold: 5s}",
                        "programs.watch.once={match: ^gap, fold: 5s}",
                        "--loss=30%",
                        "--json")
                .json()
                .get("counters");
        // The pongs began before play and never paused, and the gaps began in it.
        assertThat(counters.at("/bursts/count").asLong()).isZero();
        assertThat(counters.at("/once/count").asLong()).isEqualTo(1);
    }

    @Test
    void aPatternThatNeverMatchesProvesNothing() {
        String summary = game.run(
                        "programs.watch.misses=Prediction mis[s]pelt", "expect=misses.per_minute < 1000000", "runs=2")
                .exits(0)
                .out();
        assertThat(flat(summary)).contains("(1 not proven)", "'misses' was never seen");
    }

    @Test
    void aFreezeStopsTheProgramAndIsDowntime() {
        JsonNode report = game.run(
                        "duration=2s",
                        "timeline=[{at: 200ms, for: 1200ms, event: server_freeze}]",
                        "expect=gaps == 0",
                        "--json")
                .exits(1)
                .json();
        assertThat(report.at("/counters/downtime.server_frozen/count").asLong()).isEqualTo(1200);
        assertThat(report.at("/histograms/rtt/max").asDouble()).isGreaterThan(500);
    }

    @Test
    void aDeadLinkMeetsNoBound() {
        assertThat(flat(game.run("--loss=100%", "duration=2s", "expect=gaps == 0")
                        .exits(1)
                        .out()))
                .contains("the game did not play");
    }

    @Test
    void theGateNeverTakesTwoRunsForTheSame() {
        String baseline = "--baseline=" + game.bench().folder().resolve("baseline");
        game.run("runs=4", baseline, "--update-baseline").exits(0);
        assertThat(flat(game.run("runs=4", baseline, "--latency=400ms").exits(1).out()))
                .contains("Worse rtt")
                .doesNotContain("exactly the baseline's");
    }

    @Test
    void settingsAreComparedAndShardsAreMerged() {
        JsonNode cases = game.bench()
                .play("compare", game.scenario(), "--vary", "programs.settings.transport=udp,tcp", "--json")
                .exits(0)
                .json()
                .get("cases");
        assertThat(cases).hasSize(2);
        Path shards = game.bench().folder().resolve("shards");
        for (String shard : List.of("1/2", "2/2")) {
            Bench.call("run", game.scenario(), "--runs", 2, "--shard", shard, "--out", shards)
                    .exits(0);
        }
        game.bench().play("merge", shards).exits(0);
        assertThat(game.bench().results().resolve("s/output.log")).content().contains("pong");
    }
}
