package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mechanic comes to the same arithmetic on the server, whatever the model. */
@ParameterizedClass
@ValueSource(strings = {"intent", "replay", "tick"})
class MechanicsTest {
    @Parameter
    String model;

    private Ending end(String script, String... settings) {
        return Ending.of("""
                duration: 10s
                network: {latency: 100ms}
                netcode: {model: %s, tick_rate: 100Hz}
                players: [{script: [%s]}, {start: {x: 2m}, script: []}]
                """.formatted(model, script), settings);
    }

    private static void assertNorth(Ending end, double metres, long corrections) {
        assertThat(end.server(0).z()).isCloseTo(metres, within(0.06));
        assertThat(end.played().count("corrections")).isEqualTo(corrections);
    }

    @Test
    void aDashPushesAndSpendsACharge() {
        Ending end = end("{press: dash, at: 1s}, {press: dash, at: 1.5s}");
        assertNorth(end, 2 * 12 * 0.2, 0);
        assertThat(end("{press: dash, at: 1s}, {press: dash, at: 1.1s}, {press: dash, at: 2s}, {press: dash, at: 3s}")
                        .played()
                        .parts("commands.refused"))
                .containsOnly(entry("cooling_down", 1L), entry("no_charge", 1L));
    }

    /** Gaining 0.5m/s a tick loses 4.5 ticks of walking, and losing 0.25m/s a tick gains 9.5. */
    @Test
    void velocityRampsUpAndDown() {
        assertNorth(
                end("{move: forward, at: 1s, for: 2s}", "game.ramp={up: 100ms, down: 200ms}"),
                10 + 0.05 * (9.5 - 4.5),
                0);
    }

    /** From a speed of v, losing 25m/s each second covers v²/50, less half a tick at v. */
    @ParameterizedTest
    @CsvSource({"kept, 12", "5m/s, 5", "0, 0"})
    void aPushEndsAtItsEndSpeedAndSlowsDown(String endSpeed, double speed) {
        Ending end =
                end("{press: dash, at: 1s}", "game.ramp.down=200ms", "game.abilities.dash.push.end_speed=" + endSpeed);
        assertNorth(end, 12 * 0.2 + speed * speed / 50 - speed * 0.005, 0);
    }

    @Test
    void aClientLearnsOfAStreamedSlowsEndOnlyFromTheServer() {
        String slow = "timeline=[{at: 2s, event: slow, player: 1}]";
        Played predicted = end("{move: forward}", slow).played();
        Ending streamed = end("{move: forward}", slow, "game.slow=streamed");
        assertThat(streamed.server(0).z()).isCloseTo(50 - 2 * 1.5, within(0.2));
        // The client owns its motion under intent, so only the news of the slow counts there.
        assertThat(streamed.played().parts("corrections"))
                .containsOnly(entry("server_event", model.equals("intent") ? 1L : 2L));
        assertThat(predicted.parts("corrections")).containsOnly(entry("server_event", 1L));
    }

    @Test
    void aBlinkStopsAtTheFirstWall() {
        assertNorth(end("{press: blink, at: 1s}"), 6, 0);
        assertNorth(
                end("{press: blink, at: 1s}", "game.walls=[{from: {x: -1m, z: 4m}, to: {x: 1m, z: 4m}}]"), 4 - 0.3, 0);
    }

    @Test
    void aStrikeCostsOnceAndDamagesOnce() {
        Ending end = end("{press: strike, at: 1s}, {press: strike, at: 1.2s}");
        assertThat(end.value(0, "focus")).isEqualTo(85);
        assertThat(end.value(1, "health")).isEqualTo(70);
        assertThat(end.played().parts("commands.refused")).containsOnly(entry("casting", 1L));
    }

    @Test
    void aStrikeNeedsFocusAndATargetInRange() {
        String strike = "{press: strike, at: 1s}";
        assertThat(end(strike, "players.2.start.x=4m").played().parts("commands.refused"))
                .containsOnlyKeys("out_of_range");
        assertThat(end(strike, "players=[{script: [" + strike + "]}]").played().parts("commands.refused"))
                .containsOnlyKeys("no_target");
        assertThat(end(strike + ", {press: strike, at: 7s}", "game.abilities.strike.cost=60")
                        .played()
                        .parts("commands.refused"))
                .containsOnlyKeys("no_resource");
    }

    @ParameterizedTest
    @CsvSource({"1.38s, 100", "1s, 70"})
    void aBlockParriesOnlyAsItGoesUp(String raised, double health) {
        Ending end = end("{press: strike, at: 1s}", "players.2.script=[{hold: block, at: " + raised + "}]");
        assertThat(end.value(1, "health")).isEqualTo(health);
    }

    @Test
    void aSprintLastsAsLongAsItsStamina() {
        assertNorth(end("{move: forward, for: 8s}, {hold: sprint}"), 5 * 7.5 + 3 * 5, 0);
    }

    @Test
    void speedFactorsMultiply() {
        assertNorth(end("{move: forward, for: 2s}, {hold: sprint}, {hold: aim}"), 2 * 5 * 1.5 * 0.6, 0);
    }

    @Test
    void aJumpRisesAsGravityAllows() {
        Ending end = end("{press: jump, at: 1s}");
        assertThat(end.highest()).isCloseTo(5 * 5 / (2 * 9.8), within(0.04));
        assertNorth(end, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"knockback, -2", "teleport, 10"})
    void anEventMovesThePlayerAndIsOneCorrection(String event, double metres) {
        assertNorth(end("", "timeline=[{at: 1s, player: 1, event: " + event + "}]"), metres, 1);
    }

    @Test
    void aSlowTakesItsShareForItsLength() {
        assertNorth(
                end("{move: forward, for: 5s}", "timeline=[{at: 1s, player: 1, event: slow}]"), 5 * (3 + 2 * 0.7), 1);
    }

    @Test
    void aRefillReturnsTheCharges() {
        Ending end = end(
                "{press: dash, at: 1s}, {press: dash, at: 1.5s}, {press: dash, at: 2.5s}",
                "timeline=[{at: 2s, event: refill}]");
        assertNorth(end, 3 * 2.4, 1);
    }

    @Test
    void aKartGathersSpeedAgainstDrag() {
        // With thrust 18 and drag 0.6, the distance after t is 30 (t - (1 - exp(-0.6 t)) / 0.6). It coasts v / 0.6
        // more.
        Ending end = end("{move: forward, for: 2s}", "game=kart", "duration=30s");
        assertThat(end.server(0).z()).isCloseTo(30 * 2, within(0.2));
    }

    @Test
    void aKartShovesWhatItHitsByHalfTheClosingSpeed() {
        Ending end = end("", "game=kart", "duration=30s", "players.2.start={x: 0, z: -7.2m, speed: 15m/s}");
        assertThat(end.server(0).z()).isCloseTo(12 * 0.5 / 0.6, within(0.5));
    }

    @Test
    void aFlyerCoversThirtyMetresASecond() {
        assertThat(end("{move: forward, for: 2s}", "game=flyer").server(0).z()).isCloseTo(60, within(0.31));
    }
}
