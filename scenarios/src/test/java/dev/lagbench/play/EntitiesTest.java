package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntitiesTest {
    private static final String TAKE = "{press: take, with: {drone: scout}, at: 1s}";

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void eachChangeOfHandsCostsEachClientOneCorrection(String model) {
        Played played = Played.play(Fleet.playing(
                model,
                "{move: forward}, " + TAKE + ", {press: boost, at: 2s}",
                "{move: forward, amount: 10%}, {press: take, with: {drone: scout}, at: 3s}"));
        assertThat(played.group("first").parts("corrections")).containsOnly(Map.entry("control_changed", 2 * 2L));
        assertThat(played.group("second").parts("corrections")).containsOnly(Map.entry("control_changed", 2L));
    }

    /** The drones go at 1m/s, and the scout at 2m/s once it is boosted. The player reads them within the same tick. */
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void aPlayersEntitiesAreSteppedTogetherAndACommandActsThroughOne(String model) {
        Ending end = Ending.of(Fleet.playing(
                model,
                TAKE + ", {press: take, with: {drone: hauler}, at: 1s}, {press: boost, with: {drone: scout}, at: 2s},"
                        + " {move: forward, at: 3s, for: 2s}",
                ""));
        assertThat(end.server(0).z()).isCloseTo(2, within(0.011));
        assertThat(end.value(0, "pace")).isEqualTo(1);
        assertThat(end.value(0, "escort")).isCloseTo(2 * end.server(0).z(), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void aCommandOnAnEntityThatChangesHandsMeanwhileIsRefused(String model) {
        Played played = Played.play(Fleet.playing(
                model, TAKE + ", {press: boost, at: 3.03s}", "{press: take, with: {drone: scout}, at: 3s}"));
        assertThat(played.parts("commands.refused")).containsOnly(Map.entry("not_controlled", 2L));
    }

    @Test
    void gettingTheEntityBackDoesNotReviveACommand() {
        Played played = Played.play(Fleet.playing(
                "tick",
                TAKE + ", {press: take, with: {drone: scout}, at: 3.05s}, {press: boost, at: 3.08s}",
                "{press: take, with: {drone: scout}, at: 3s}"));
        assertThat(played.parts("commands.refused")).containsOnly(Map.entry("not_controlled", 2L));
    }

    /** The world step lets go of a drone at 12m, though its player still pushes the stick. */
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick"})
    void aReleasedEntityRests(String model) {
        Ending end = Ending.of(Fleet.playing(model, TAKE + ", {press: boost, at: 2s}, {move: forward}", ""));
        assertThat(end.value(0, "entity")).isEqualTo(-1);
        assertThat(end.server(2).z()).isBetween(12.0, 12.03);
    }

    @Test
    void aDisconnectedPlayerLetsGo() {
        Ending end = Ending.of(
                Fleet.playing("tick", TAKE, ""), "timeline=[{at: 3s, for: 1s, event: disconnect, player: 1}]");
        assertThat(end.value(0, "entity")).isEqualTo(-1);
        assertThat(end.value(2, "controller")).isEqualTo(-1);
    }

    /** The player's own body is not boosted, so only the drone is wrong when the boost is lost. */
    @Test
    void aCorrectionIsAsLargeAsTheEntitysError() {
        Played played = Played.play(
                Fleet.playing("tick", TAKE + ", {move: forward, at: 2s, for: 3s}, {press: boost, at: 3s}", ""),
                "netcode.late_ticks=0",
                "timeline=[{at: 3s, for: 100ms, event: stall}]");
        assertThat(played.count("corrections.field.entity_pace")).isPositive();
        assertThat(played.count("corrections.field.position")).isZero();
        assertThat(played.max("correction_size"))
                .as("1m/s for over a round trip")
                .isGreaterThan(0.1);
    }

    /** Playing checks that the ends agree, and that no correction goes unexplained. */
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void walkersSwapKartsOnABadLinkWithNoDrift(String model) {
        Played played = Played.play("""
                runs: 10
                duration: 20s
                network: {preset: bad-wifi}
                netcode: %s
                game: {name: kart, checks: on, shove: after_move, parked: {a: {x: 1m, z: 2m}, b: {x: 4m, z: 2m}}}
                players:
                  - count: 3
                    body: walker
                    script:
                      - {move: circle, amount: 10%%}
                      - {press: enter, every: 0.2s..1s}
                      - {press: exit, every: 1s..2s}
                timeline: [{every: 8s, for: 600ms, event: freeze}, {every: 9s, for: 1s, event: disconnect}]
                """.formatted(model));
        assertThat(played.count("commands.accepted")).isGreaterThan(100);
        assertThat(played.parts("corrections")).doesNotContainKey("drift");
    }

    @Test
    void netcodeThatDoesNotCarryEntitiesIsRefused() {
        String sparse = Path.of("src/test/resources/netcode/Sparse.java")
                .toAbsolutePath()
                .toString();
        assertThatThrownBy(() ->
                        Scenarios.parse("netcode: {source: '" + sparse + "'}\ngame: {name: kart, parked: {a: {}}}"))
                .isInstanceOfSatisfying(
                        BadScenario.class,
                        bad -> assertThat(bad.problems().get(0).message()).contains("does not carry"));
    }
}
