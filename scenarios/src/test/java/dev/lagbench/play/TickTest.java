package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.node.ClientReport;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TickTest {
    /** A tick is 10ms, the trip up is 5 ticks, and an input arrives 3 ticks early. */
    private static final String STEADY = """
            runs: 3
            duration: 5s
            network: {latency: 100ms}
            netcode: {model: tick, tick_rate: 100Hz}
            game: {name: arena, abilities: {wave: {}, nod: {}}}
            players: [{script: []}]
            """;

    private static String script(String lines) {
        return "players.1.script=[" + lines + "]";
    }

    private static String at1s(String event, String length) {
        return "timeline=[{at: 1s, event: " + event + ", for: " + length + "}]";
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "5", "20", "30", "59.94", "60", "128", "240", "1000"})
    void aSteadyLinkMakesNoInputLateAndCorrectsNothing(String hertz) {
        for (String latency : List.of("0", "1ms", "33ms", "150ms", "700ms", "1.6s", "5s")) {
            Played played = play(
                    "{runs: 2, duration: 6s, netcode: {model: tick, history: 12s}}",
                    "netcode.tick_rate=" + hertz + "Hz",
                    "network.latency=" + latency);
            assertThat(played.count("inputs")).isCloseTo(Math.round(12 * Double.parseDouble(hertz)), within(2L));
            for (String counter : List.of("inputs.late", "inputs.lost", "inputs.history_full", "corrections")) {
                assertThat(played.count(counter))
                        .as("%s at %s", counter, latency)
                        .isZero();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 1", "10, 2", "25, 5"})
    void driftIsCorrectedEachTimeThatItCrossesTheTolerance(int centimetres, double seconds) {
        Played played = play(
                "{runs: 1, duration: 100s, netcode: tick, game: {name: walker, drift: 1%}, network: {latency: 20ms}}",
                "players=[{script: [{move: forward}]}]", "netcode.tolerance.position=" + centimetres + "cm");
        // A crossing waits up to 50ms for the next snapshot.
        assertThat((double) played.count("corrections.drift")).isBetween(100 / (seconds + 0.05) - 1, 100 / seconds);
        assertThat(played.parts("corrections")).containsOnlyKeys("drift");
        assertThat(played.mean("error")).isCloseTo(centimetres / 200.0, within(0.005));
    }

    @Test
    void float32IsAbsorbedByTheDefaultTolerancesAndNotByZero() {
        String yaml = "{runs: 1, duration: 5s, netcode: tick, game: {name: walker, client_precision: float32}}";
        assertThat(play(yaml).count("corrections")).isZero();
        assertThat(play(yaml, "netcode.tolerance.position=0").count("corrections.drift"))
                .isPositive();
    }

    @Test
    void theLeadIsTheTripUpAndTheMargin() {
        Played played = play(STEADY);
        assertThat(played.mean("lead")).isCloseTo(5 + 3, within(0.1));
        assertThat(played.mean("input_delay")).isCloseTo(80, within(1.0));
        assertThat(play(STEADY, "netcode.lead.margin=10 ticks").mean("lead")).isCloseTo(15, within(0.1));
    }

    @Test
    void jitterAddsItsStandardDeviations() {
        // Uniform over 30ms either way has a deviation of 30 / sqrt(3) ms.
        Played played = play(STEADY, "network.jitter=30ms", "network.ordered=false", "duration=20s");
        assertThat(played.mean("lead")).isCloseTo(8 + 2 * 3 / Math.sqrt(3), within(0.3));
    }

    @Test
    void aFixedLeadHoldsWhetherOrNotItIsEnough() {
        Played enough = play(STEADY, "netcode.lead=200ms");
        assertThat(enough.mean("lead")).isCloseTo(20, within(0.2));
        assertThat(enough.count("inputs.late")).isZero();
        Played tooShort = play(STEADY, "netcode.lead=30ms");
        assertThat(tooShort.mean("lead")).isCloseTo(3, within(0.2));
        assertThat(tooShort.rate("inputs.late")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100ms", "500ms", "1500ms"})
    void oneStallDoesNotInflateTheLead(String length) {
        assertThat(play(STEADY, at1s("stall", length)).max("lead")).isLessThan(8 + 1);
    }

    @ParameterizedTest
    @CsvSource({"160ms, 11", "600ms, 33", "20ms, 4"})
    void theLeadFollowsAStepInLatency(String latency, double lead) {
        Played played =
                play(STEADY, "duration=200s", "runs=1", "timeline=[{at: 1s, network: {latency: " + latency + "}}]");
        assertThat(played.mean("lead")).isCloseTo(lead, within(0.5));
        assertThat(played.count("inputs.late"))
                .as("ticks in two windows of reports")
                .isLessThan(400);
    }

    @Test
    void aCommandRunsLateInsideTheWindowAndIsRefusedPastIt() {
        // Pressed at 1s for the tick of 1.08s, it arrives as the stall ends at 1.2s: 12 ticks late.
        String press = script("{press: dash, at: 1s}");
        Played inside = play(STEADY, press, at1s("stall", "200ms"), "netcode.late_ticks=13");
        assertThat(inside.count("commands.ran_late")).isEqualTo(3);
        assertThat(inside.mean("command_lateness")).isCloseTo(12, within(1.0));
        assertThat(inside.parts("corrections")).containsOnlyKeys("command_late");
        Played past = play(STEADY, press, at1s("stall", "200ms"), "netcode.commands.dash.late_ticks=10");
        assertThat(past.parts("commands.refused")).containsExactly(entry("late", 3L));
        assertThat(past.count("rollbacks")).isEqualTo(3);
    }

    @Test
    void aPressPastTheBurstIsTooFast() {
        // A burst of 2, and then 20 a second for the 0.99s from the first press to the last.
        Played played = play(STEADY, "duration=1s", "runs=1", script("{press: wave, at: 0, every: 10ms}"));
        assertThat(played.count("commands.accepted")).isEqualTo(2 + 19);
        assertThat(played.parts("commands.refused")).containsExactly(entry("too_fast", 79L));
    }

    @Test
    void pressesThatWaitForRoomInTheHistoryAreNotTooFast() {
        // Ten a second is half the limit. The history fills early in the stall, and some 25 presses then wait.
        Played played = play(
                STEADY, script("{press: wave, at: 0, every: 100ms}"), at1s("stall", "3s"), "netcode.history=500ms");
        assertThat(played.count("commands")).isEqualTo(3 * 50);
        assertThat(played.parts("commands.refused")).doesNotContainKey("too_fast");
    }

    @Test
    void aSlowClockOnALosslessLinkMakesInputsLateAndLosesNone() {
        Played played = play("{runs: 2, network: {latency: 100ms}, netcode: tick, players: [{clock: -8%}]}");
        assertThat(played.parts("corrections")).containsKey("input_late").doesNotContainKey("input_lost");
    }

    @Test
    void commandsThatAStallBunchesUpAreNotTooFast() {
        Played played =
                play(STEADY, script("{press: wave, every: 60ms}"), at1s("stall", "500ms"), "netcode.late_ticks=60");
        assertThat(played.rate("commands.accepted")).isEqualTo(1);
    }

    @Test
    void thePressAfter64UnansweredIsTooMany() {
        Played played = play(
                STEADY,
                "duration=8s",
                script("{press: wave, at: 1s, every: 100ms}"),
                at1s("outage", "7s"),
                "netcode.history=10s");
        assertThat(played.count("commands.refused.too_many")).isEqualTo(3 * (70 - 64));
    }

    @Test
    void fourCommandsLeavePerTickAndTheRestWait() {
        List<Object> ticks = new ArrayList<>();
        Tampering watch = new Tampering(ClientReport.class, "predicted", call -> {
            ticks.add(call.args()[1]);
            return call.proceed();
        });
        play(watch.of(STEADY, "runs=1", "netcode.burst=16", script("{press: wave, at: 1s},".repeat(6))));
        long first = (long) ticks.get(0);
        assertThat(ticks).containsExactly(first, first, first, first, first + 1, first + 1);
    }

    @Test
    void aCommandMoreThan60TicksAheadIsMalformed() {
        String press = script("{press: wave, at: 1s}");
        assertThat(play(STEADY, press, "netcode.lead.margin=59 ticks").rate("commands.accepted"))
                .isEqualTo(1);
        assertThat(play(STEADY, press, "netcode.lead.margin=62 ticks").rate("commands.refused.malformed"))
                .isEqualTo(1);
    }

    @Test
    void aDisconnectRefusesWhatWaitsOnTheServerAndWhatIsPressedDuringIt() {
        // The first press arrives at about 0.99s, for the tick of about 1.02s.
        Played played =
                play(STEADY, script("{press: wave, at: 935ms}, {press: nod, at: 1.5s}"), at1s("disconnect", "1s"));
        assertThat(played.parts("commands.refused")).containsOnly(entry("player_left", 3L), entry("late", 3L));
    }

    @Test
    void aStrikeAtAPlayerWhoLeftIsEntityGone() {
        Played played = play(
                STEADY,
                "players=[{script: [{press: strike, at: 1s}]}, {script: []}]",
                "timeline=[{at: 1s, for: 1s, event: disconnect, player: 2}]");
        assertThat(played.parts("commands.refused")).containsExactly(entry("entity_gone", 3L));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 15, 40})
    void theServerRepeatsTheNewestInputAndThenRests(int repeats) {
        // An outage of 100 ticks loses 98 inputs, since the next packet brings the two before its own.
        Ending end =
                Ending.of(STEADY, script("{move: forward}"), at1s("outage", "1s"), "netcode.repeat_ticks=" + repeats);
        assertThat(end.server(0).z()).isCloseTo((500 - 98 + repeats) * 0.05, within(0.051));
    }

    @ParameterizedTest
    @CsvSource({"200ms, 1", "400ms, 0"})
    void aLateJumpRunsOnceInsideTheWindowAndNeverPastIt(String stall, int jumps) {
        Ending end = Ending.of(STEADY, script("{press: jump, at: 1s}"), at1s("stall", stall), "network.duplicate=100%");
        assertThat(end.takeOffs()).isEqualTo(jumps);
    }

    @Test
    void aRepeatedInputNeverPressesItsEdgeAgain() {
        Ending end = Ending.of(
                STEADY,
                script("{press: jump, at: 1s}"),
                "timeline=[{at: 1.06s, for: 1.9s, event: outage}]",
                "netcode.repeat_ticks=500");
        assertThat(end.takeOffs()).isEqualTo(1);
    }

    @Test
    void aCorrectionSnapsOnlyPastBothBounds() {
        String teleport = "timeline=[{at: 1s, event: teleport}]";
        assertThat(play(STEADY, teleport).rate("snaps")).isEqualTo(1);
        assertThat(play(STEADY, teleport, "netcode.smoothing.snap_distance=11m").count("snaps"))
                .isZero();
        // 2.1s at 5m/s is more than the 10m of the teleport.
        assertThat(play(STEADY, teleport, script("{move: forward}"), "netcode.smoothing.snap_speed_time=2.1s")
                        .count("snaps"))
                .isZero();
    }

    @Test
    void aScrapeIsNotCorrectedOnceTheKartsHaveParted() {
        String scrape = "extends: kart-scrape";
        assertThat(play(scrape, "runs=2", "duration=3s").count("corrections"))
                .isEqualTo(play(scrape, "runs=2", "duration=10s").count("corrections"));
    }
}
