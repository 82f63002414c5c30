package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandFieldsTest {
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void theValuesReachBothEndsAndTheRuleFillsOnlyWhatIsLeftOut(String model) {
        Ending end = Ending.of(Fleet.playing(
                model,
                "{press: cast, with: {slot: 3, side: Left, allies: [2, scout]}, at: 1s}",
                "{press: cast, with: {slot: 2, side: right, aim: {x: 0.25, z: 7m}}, at: 1s}"));
        assertThat(List.of(end.server(0).x(), end.server(0).y(), end.server(0).z()))
                .containsExactly(-3.0, 2.0, 0.5);
        assertThat(List.of(end.server(1).x(), end.server(1).y(), end.server(1).z()))
                .containsExactly(5.25, 0.0, 7.0);
        assertThat(end.played().count("corrections")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void aBadValueIsRefusedByTheClientAndNeverSent(String model) {
        Played fumbled = Played.play(Fleet.playing(model, "{press: fumble, at: 1s}", ""));
        assertThat(fumbled.parts("commands.refused")).containsOnly(Map.entry("malformed", 2L));
        assertThat(fumbled.count("rollbacks")).isZero();
        assertThat(fumbled.count("bytes.up"))
                .isEqualTo(Played.play(Fleet.playing(model, "", "")).count("bytes.up"));
    }

    /** A byte each for the slot and the side, 24 for the aim, and 1 + 2 for a list of one, in each of three packets. */
    @Test
    void fieldsCostTheirBytes() {
        long quiet = Played.play(Fleet.playing("replay", "", ""), "runs=1").count("bytes.up");
        String cast = "{press: cast, with: {slot: 1, side: left, allies: [1]}, at: 1s}";
        assertThat(Played.play(Fleet.playing("replay", cast, ""), "runs=1").count("bytes.up") - quiet)
                .isEqualTo(3 * (9 + 2 + 24 + 3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void aCommandThatNamesAPlayerWhoHasLeftIsRefused(String model) {
        Played played = Played.play(
                Fleet.playing(model, "{press: cast, with: {slot: 1, side: left, allies: [2]}, at: 2s}", ""),
                "timeline=[{at: 1s, for: 3s, event: disconnect, player: second}]");
        assertThat(played.parts("commands.refused")).containsOnlyKeys("entity_gone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cast, with: {slot: 4, side: left}                    | slot: '4' is not allowed; expected a whole number from 1 to 3
            cast, with: {slot: 1.5, side: left}                  | slot: '1.5' is not allowed
            cast, with: {slot: 1, side: up}                      | side: unknown option 'up'
            cast, with: {slot: 1}                                | 'cast' needs its field 'side'
            cast                                                 | 'cast' needs its field 'slot'
            cast, with: {slot: 1, side: left, slots: 2}          | unknown key 'slots'
            cast, with: {slot: 1, side: left, allies: [1, 2, 1]} | allies: has 3 items; the limit is 2
            cast, with: {slot: 1, side: left, aim: north}        | aim: expected a block with x, y, z
            take, with: {drone: 3}                               | expected a player's number from 1 to 2, or one of scout, hauler
            boost, with: {drone: 1}                              | drone: unknown entity '1'
            """)
    void aValueOutOfRangeIsAnErrorWithItsLine(String press, String message) {
        assertThatThrownBy(() -> Scenarios.parse(Fleet.playing("tick", "", "{at: 1s, press: " + press + "}")))
                .isInstanceOfSatisfying(BadScenario.class, bad -> {
                    assertThat(bad.problems().get(0).message()).contains(message);
                    assertThat(bad.problems().get(0).origin().line()).isEqualTo(8);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"press: dash, at: 1s", "press: jump, at: 1s", "move: still", "hold: sprint"})
    void nothingElseTakesFields(String line) {
        assertThatThrownBy(() -> Scenarios.parse("players: [{script: [{" + line + ", with: {slot: 1}}]}]"))
                .isInstanceOfSatisfying(
                        BadScenario.class,
                        bad -> assertThat(bad.problems().get(0).message()).contains("with"));
    }
}
