package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.node.ServerNode;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReconciliationTest {
    private static final String STEADY = """
            runs: 4
            duration: 10s
            network: {latency: 100ms}
            netcode: {model: replay, tick_rate: 100Hz}
            game: walker
            """;

    /** Each of 20 snapshots a second is a round trip of 10 ticks behind, or 11. */
    @Test
    void reconcilingAlwaysRunsEveryPendingInputAgainAndCorrectsNothing() {
        assertThat(Played.play(STEADY).count("replayed_ticks")).isZero();
        Played always = Played.play(STEADY, "netcode.reconcile=always");
        assertThat(always.count("replayed_ticks")).isBetween(4 * 200 * 10L, 4 * 200 * 11L);
        assertThat(always.count("corrections")).isZero();
    }

    /** A drift of 1% at 5m/s is 2.5mm between snapshots, which never adds up to the tolerance of 5cm. */
    @ParameterizedTest
    @ValueSource(strings = {"replay", "tick"})
    void reconcilingAlwaysLetsNoErrorGrow(String model) {
        String[] drifting = {"netcode.model=" + model, "game.drift=1%", "players=[{script: [{move: forward}]}]"};
        assertThat(Played.play(STEADY, drifting).count("corrections.drift")).isGreaterThan(30);
        Played always = Played.play(STEADY.replace("100Hz", "100Hz, reconcile: always"), drifting);
        assertThat(always.count("corrections")).isZero();
        assertThat(always.max("error")).isCloseTo(0.0025, within(0.0001));
    }

    @ParameterizedTest
    @CsvSource({
        "invalid_input, protocol_errors.invalid_input",
        "impossible_sequence, protocol_errors.impossible_sequence",
        "incompatible_version, protocol_errors.incompatible_version",
        "tick_jump, protocol_errors.tick_jump",
        "history_exhausted, protocol_errors.history_exhausted",
        "stale_snapshot, snapshots.stale"
    })
    void eachBadMessageIsCountedAndDoesNoHarm(String kind, String counter) {
        Played played = Played.play(
                STEADY, "timeline=[{at: 1s, every: 4s, event: bad_message, kind: " + kind + "}]", "duration=12s");
        assertThat(played.count(counter)).isEqualTo(4 * 3);
        assertThat(played.count("protocol_errors") + played.count("snapshots.stale"))
                .isEqualTo(4 * 3);
        assertThat(played.count("corrections") + played.count("inputs.lost")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            event: bad_message                           | give 'kind'
            event: bad_message, kind: tick_jump, for: 1s | has no length
            event: bad_message, kind: rude               | unknown kind 'rude'
            event: stall, for: 1s, kind: tick_jump       | only a bad_message
            """)
    void aBadMessageNeedsItsKind(String entry, String message) {
        assertThatThrownBy(() -> Scenarios.parse(STEADY + "timeline: [{at: 1s, " + entry + "}]"))
                .isInstanceOfSatisfying(
                        BadScenario.class,
                        bad -> assertThat(bad.problems().get(0).message()).contains(message));
    }

    /** A parked kart that is struck stands for one more tick. */
    @Test
    void aShoveCanComeAfterTheKartsNextMove() {
        String struck = STEADY.replace("walker", "kart")
                + "players: [{script: []}, {script: [], start: {z: -7m, speed: 15m/s}}]";
        List<Double> places = new ArrayList<>();
        for (String when : List.of("before_move", "after_move")) {
            List<Double> path = new ArrayList<>();
            Played.play(new Tampering(ServerNode.class, "stepWorld", call -> {
                        call.proceed();
                        path.add(((ServerNode) call.target()).world().state(0).z());
                        return null;
                    })
                    .of(struck, "runs=1", "netcode=tick", "game.shove=" + when));
            places.add((double) path.stream().filter(z -> z == 0).count());
        }
        assertThat(places.get(1) - places.get(0)).isEqualTo(1);
    }
}
