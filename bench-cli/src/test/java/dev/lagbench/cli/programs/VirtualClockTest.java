package dev.lagbench.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Figures that follow from arithmetic, measured through unmodified programs. */
class VirtualClockTest {
    private VirtualGame game;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        game = VirtualGame.in(folder);
    }

    private static long count(JsonNode report, String counter) {
        return report.at("/counters/" + counter + "/count").asLong();
    }

    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void aRoundTripTakesTheLatencyAndATimerKeepsItsRate(String transport) {
        JsonNode report = game.report("programs.settings.transport=" + transport);
        assertThat(report.path("repeatable").asBoolean(true)).isTrue();
        assertThat(report.at("/histograms/rtt/min").asDouble()).isCloseTo(40, within(0.1));
        assertThat(report.at("/histograms/rtt/max").asDouble()).isCloseTo(40, within(0.1));
        assertThat(count(report, "ticks")).isEqualTo(100);
        assertThat(count(report, "pongs")).isEqualTo(100);
    }

    @Test
    void lossMatchesItsSetting() {
        // Of 3,000 pings, 0.8 * 0.8 come back, with a standard deviation of 26.
        assertThat(count(game.report("duration=60s", "network.loss=20%"), "pongs"))
                .isCloseTo(1920, within(80L));
    }

    @ParameterizedTest
    @CsvSource({"5%, 105", "-5%, 95"})
    void aSkewedClockChangesTheRateOfATimer(String skew, long ticks) {
        assertThat(count(game.report("players=[{clock: " + skew + "}]"), "ticks"))
                .isEqualTo(ticks);
    }

    @Test
    void aFreezeHoldsAClientForItsLength() {
        JsonNode report = game.report("timeline=[{at: 500ms, for: 600ms, event: freeze}]");
        // The last tick came up to 20ms before the freeze, and the 30 within it become one at its end.
        assertThat(report.at("/histograms/tick_gap/max").asDouble()).isBetween(600.0, 620.0);
        assertThat(count(report, "ticks")).isEqualTo(70);
    }

    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void aFrozenServerAnswersWhenItThaws(String transport) {
        JsonNode report = game.report(
                "programs.settings.transport=" + transport, "timeline=[{at: 500ms, for: 600ms, event: server_freeze}]");
        // The first ping to wait arrived up to 20ms into the freeze.
        assertThat(report.at("/histograms/rtt/max").asDouble()).isBetween(620.0, 640.1);
        assertThat(count(report, "ticks")).isEqualTo(100);
        assertThat(count(report, "pongs")).isEqualTo(100);
    }

    @ParameterizedTest
    @CsvSource({"tcp, false", "udp, true"})
    void onlyAStreamArrivesWholeAndInOrder(String transport, boolean disturbed) {
        JsonNode report = game.report(
                "programs.settings.transport=" + transport,
                "duration=10s",
                "network={latency: 40ms, loss: 5%, reorder: 10%, duplicate: 10%}");
        assertThat(count(report, "out_of_turn") > 0).isEqualTo(disturbed);
        assertThat(count(report, "pongs")).isGreaterThan(450);
        assertThat(report.at("/histograms/rtt/max").asDouble()).isGreaterThan(80);
    }

    @Test
    void theResultsAreTheSameOnOneThreadOrTwo() throws IOException {
        String one = game.report("runs=3", "players=[{count: 2}]", "network.preset=4g", "--loss=5%", "--threads=1")
                .toString();
        String output = game.output();
        assertThat(game.report("runs=3", "players=[{count: 2}]", "network.preset=4g", "--loss=5%", "--threads=2"))
                .hasToString(one);
        assertThat(game.output()).isEqualTo(output);
    }

    @Test
    void aProgramThatReadsSomethingUncontrolledIsNotRepeatable() {
        assertThat(game.report("programs.settings.extra=uncontrolled")
                        .path("repeatable")
                        .asBoolean(true))
                .isFalse();
    }
}
