package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.exec.Warnings;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A slow server, a frame rate that changes, and an input delay for each peer. */
class PaceTest {
    private static final String BASE = "duration: 20s\nruns: 1\nnetwork: { latency: 100ms }\n";
    private static final String SLOW = BASE + "timeline: [ { at: 0s, server_tick_rate: 45Hz } ]\n";
    private static final String HIDDEN = BASE + """
            players: [ { name: hidden }, { name: shown } ]
            timeline: [ { at: 5s, for: 10s, frame_rate: 1Hz, player: hidden } ]
            """;
    private static final String UNEVEN = BASE + """
            netcode: { model: peer, input_delay: 1 tick }
            players: [ { name: a, netcode: { input_delay: 4 ticks } }, { name: b } ]
            """;

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void aSlowServerSendsThreeSnapshotsInPlaceOfFour(String model) {
        String[] settings = {"netcode=" + model, "players.1.script=[ { move: wander } ]"};
        // A quarter of 20 a second. Answers to pings do not wait for a tick, so they are as many as before.
        assertThat(play(BASE, settings).count("packets.down")
                        - play(SLOW, settings).count("packets.down"))
                .isCloseTo(100, within(2L));
    }

    @Test
    void theLastEntryInForceSetsThePaceAndLostTicksAreNeverMadeUp() {
        Played played = play(BASE + """
                netcode: { snapshot_rate: 60Hz }
                timeline:
                  - { at: 2s, for: 10s, server_tick_rate: 45Hz }
                  - { at: 4s, for: 2s, server_tick_rate: 10Hz }
                  - { at: 8s, for: 1s, server_tick_rate: off }
                """);
        assertThat(played.count("packets.down")).isCloseTo(11 * 60 + 7 * 45 + 2 * 10, within(2L));
        assertThat(played.count("inputs.made")).isCloseTo(20 * 60, within(1L));
    }

    @Test
    void aClientThatSharesTheServersTicksSlowsWithIt() {
        // Once both have their pace, 20s more are 900 ticks, give or take the 10 by which a client runs on before it
        // pauses.
        assertThat(play(SLOW, "netcode=tick", "duration=40s").count("inputs.made")
                        - play(SLOW, "netcode=tick").count("inputs.made"))
                .isCloseTo(900, within(11L));
    }

    @Test
    void aHiddenTabAnswersOnlyOnceASecondAndThenRecovers() {
        String presses = "script=[ { press: blink, at: 8s }, { press: blink, at: 17s } ]";
        Played played = play(HIDDEN, "players.hidden." + presses, "players.shown." + presses);
        // The press waits for a frame, leaves with the ticks of the next, and is answered in the third.
        assertThat(played.group("hidden").max("confirm_time")).isBetween(2000.0, 3000.0);
        Played always = play(BASE + "players: [ { frame_rate: 1Hz, script: [ { press: blink, at: 8s } ] } ]");
        assertThat(played.group("hidden").max("confirm_time")).isEqualTo(always.max("confirm_time"));
        // A round trip, a tick and the gap between snapshots.
        assertThat(played.group("hidden").min("confirm_time")).isBetween(100.0, 167.0);
        assertThat(played.group("shown").max("confirm_time")).isBetween(100.0, 167.0);
        assertThat(played.group("hidden").count("inputs.made")).isCloseTo(1200, within(1L));
    }

    @Test
    void aTabThatIsShownAgainRunsAtOnce() {
        Played played = play(BASE + """
                players: [ { script: [ { press: blink, at: 1s } ] } ]
                timeline: [ { at: 1s, for: 50ms, frame_rate: 1Hz } ]
                """, "runs=10");
        assertThat(played.max("confirm_time")).isBetween(100.0, 50 + 167.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server_tick_rate: 45Hz |
            server_tick_rate: 90Hz | timeline.1 never slowed a tick of the server
            frame_rate: 1Hz        |
            frame_rate: 30Hz       | timeline.1 never changed a player's frame rate
            """)
    void anEntryThatChangesNothingIsPointedOut(String key, @Nullable String warning) {
        Scenario scenario = Scenarios.parse(
                        BASE + "players: [ { frame_rate: 30Hz } ]\ntimeline: [ { at: 1s, " + key + " } ]")
                .scenario();
        assertThat(Warnings.of(scenario, play(scenario).results()))
                .isEqualTo(Stream.ofNullable(warning).toList());
    }

    @Test
    void explainNamesTheSlowServerOnlyWhileItMatters() {
        List<Incident> incidents = ExplainTest.explain(BASE + """
                players: [ { script: [ { move: still } ] } ]
                timeline:
                  - { at: 5s, for: 5s, server_tick_rate: 45Hz }
                  - { at: 1s, every: 7s, event: teleport }
                """);
        assertThat(incidents)
                .map(each ->
                        each.facts().toString().contains("the server fell behind, ticking at 45Hz in place of 60Hz"))
                .containsExactly(false, true, false);
    }

    @Test
    void explainNamesTheFrameRateOfTheHiddenPlayer() {
        assertThat(ExplainTest.explain(HIDDEN, "netcode=tick"))
                .isNotEmpty()
                .allMatch(each -> each.facts().toString().contains("frame rate fell to 1Hz") == (each.player() == 1));
    }

    @Test
    void eachPeerWaitsItsOwnDelayAndSparesTheOther() {
        // A trip of 75ms is 4.5 frames, so 5 less the sender's delay are run again.
        Played played = play(UNEVEN, "network.latency=150ms");
        assertThat(played.group("a").mean("input_delay")).isCloseTo(4000 / 60.0, within(0.5));
        assertThat(played.group("b").mean("input_delay")).isCloseTo(1000 / 60.0, within(0.5));
        assertThat(played.group("a").max("replay_depth")).isCloseTo(4, within(0.01));
        assertThat(played.group("b").max("replay_depth")).isCloseTo(1, within(0.01));
    }

    @Test
    void theRemedyIsTheSendersDelay() {
        assertThat(ExplainTest.explain(UNEVEN, "network.latency=150ms"))
                .map(each -> each.player() + " " + each.remedy().key() + "="
                        + each.remedy().value())
                .containsOnly("1 netcode.input_delay=5 frames", "2 players.a.netcode.input_delay=5 frames");
    }

    @Test
    void theWidestGapInDelaySurvivesAStall() {
        play(
                UNEVEN,
                "players.a.netcode.input_delay=60 ticks",
                "netcode.input_delay=0",
                "timeline=[ { at: 2s, for: 3s, event: stall } ]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            netcode: peer, timeline: [ { at: 0s, server_tick_rate: 45Hz } ] | 'peer' has no server
            timeline: [ { at: 0s, server_tick_rate: 45Hz, player: 1 } ] | slow for everyone
            timeline: [ { every: 5s, frame_rate: 1Hz } ] | give 'for'
            timeline: [ { at: 0s, frame_rate: 1Hz, server_tick_rate: 45Hz } ] | not both
            timeline: [ { at: 0s, frame_rate: 1Hz, network: { loss: 1% } } ] | not both
            players: [ { netcode: { input_delay: 3 ticks } } ] | share the settings of 'replay'
            netcode: peer, players: [ { count: 2, netcode: { max_prediction: 3 ticks } } ] | unknown key 'max_prediction'
            programs: { server: { command: [ java ] }, client: { command: [ java ] } }, timeline: [ { at: 0s, frame_rate: 1Hz } ] | 'frame_rate' does not go with 'programs'
            programs: { server: { command: [ java ] }, client: { command: [ java ] } }, timeline: [ { at: 0s, server_tick_rate: 9Hz } ] | 'server_tick_rate' does not go with 'programs'
            """, quoteCharacter = '"')
    void whatHasNoMeaningIsRefused(String keys, String message) {
        assertThatThrownBy(() -> Scenarios.parse("{ " + keys + " }"))
                .isInstanceOf(BadScenario.class)
                .hasMessageContaining(message);
    }
}
