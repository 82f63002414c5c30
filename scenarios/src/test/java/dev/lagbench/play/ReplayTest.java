package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.game.Controls;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ServerNode;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    private static final String WALK = """
            runs: 1
            network: { latency: 100ms }
            netcode: { model: replay }
            game: { name: walker }
            players: [ { name: p, script: [ { move: forward } ] } ]
            """;

    private static final String ARENA = "game.name=arena";

    private static Played walk(String... settings) {
        return Played.play(WALK, settings);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void anInputIsLostOnlyWithEveryPacketThatCarriesIt(int redundancy) {
        Played played = walk("runs=30", "network.loss=30%", "netcode.redundancy=" + redundancy);
        double expected = Math.pow(0.3, redundancy);
        assertThat(played.count("inputs")).isEqualTo(30 * 3600);
        // Neighbours share packets, which widens the variance by at most (1 + p) / (1 - p).
        assertThat(played.rate("inputs.lost"))
                .isCloseTo(expected, within(4 * Math.sqrt(expected * 1.3 / 0.7 / 108_000)));
        assertThat(played.count("inputs.late")).isZero();
        assertThat(played.parts("corrections")).containsOnlyKeys("input_lost");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "latency: 0",
                "latency: 150ms, jitter: 60ms",
                "latency: 1s, duplicate: 20%",
                "latency: 5s",
                "stall: 3s every 7s"
            })
    void delayAloneCorrectsNothing(String network) {
        Played played = Played.play(
                "{runs: 2, players: [{count: 2}], netcode: {tolerance: {position: 0}}, network: {" + network + "}}");
        assertThat(played.count("commands.accepted")).isPositive();
        assertThat(played.count("corrections")).isZero();
        assertThat(played.max("error")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"100, 60", "500, 60", "1000, 30"})
    void aCorrectionReplaysTheRoundTrip(int millis, int rate) {
        Played played = walk(
                ARENA,
                "runs=5",
                "network.latency=" + millis,
                "netcode.tick_rate=" + rate + "Hz",
                "timeline=[{every: 5s, event: teleport}]");
        double ticks = millis * rate / 1000.0;
        assertThat(played.min("replay_depth")).isGreaterThanOrEqualTo(ticks - 0.1);
        assertThat(played.max("replay_depth")).isLessThanOrEqualTo(ticks + 1.1);
        assertThat(played.parts("corrections")).containsOnly(entry("server_event", 60L));
        assertThat(played.count("corrections.field.position")).isEqualTo(60);
        assertThat(played.mean("correction_size")).isCloseTo(10, withinPercentage(0.2));
        assertThat(played.mean("rtt")).isCloseTo(millis, withinPercentage(0.2));
        assertThat(played.mean("input_delay")).isCloseTo(millis / 2.0, withinPercentage(0.2));
    }

    /** A teleport is 10m, and the player walks at 5m/s. */
    @ParameterizedTest
    @CsvSource({"9m, 1.9s, 1", "11m, 1.9s, 0", "9m, 2.1s, 0"})
    void aSnapExceedsBothLimits(String distance, String time, long snaps) {
        Played played = walk(
                ARENA,
                "timeline=[{at: 5s, event: teleport}]",
                "netcode.smoothing={snap_distance: " + distance + ", snap_speed_time: " + time + "}");
        assertThat(played.count("snaps")).isEqualTo(snaps);
    }

    @Test
    void anOutageLosesTheInputsThatRedundancyCannotCover() {
        Played played = walk("timeline=[{at: 10s, for: 500ms, event: outage}]");
        assertThat(played.count("inputs.lost")).isEqualTo(30 - 2);
        assertThat(played.parts("corrections")).containsOnly(entry("input_lost", 1L));
        assertThat(played.max("correction_size")).isCloseTo(28 * 5.0 / 60, withinPercentage(0.2));
    }

    @Test
    void anOvertakenInputIsLateAndNotLost() {
        Played played = walk("netcode.redundancy=1", "network.up.reorder={rate: 2%, by: 300ms}");
        assertThat(played.parts("corrections")).containsOnlyKeys("input_late");
        assertThat(played.count("inputs.lost")).isZero();
        assertThat(played.count("inputs.late")).isEqualTo(played.count("packets.up.reordered"));
    }

    @Test
    void aLostInputThatChangedNothingIsNotBlamed() {
        Played played = walk(
                ARENA,
                "players.p.script=[{move: still}]",
                "netcode.redundancy=1",
                "network.up.loss=30%",
                "timeline=[{at: 1s, every: 5s, event: teleport}]");
        assertThat(played.parts("corrections")).containsOnly(entry("server_event", 12L));
    }

    @Test
    void driftIsCorrectedEachTimeThatItOutgrowsTheTolerance() {
        // 5cm a second against 22cm: every 4.4s, plus up to a snapshot's gap.
        Played played = walk("game.drift=1%", "netcode.tolerance.position=22cm");
        assertThat(played.parts("corrections")).containsOnly(entry("drift", 13L));
        assertThat(walk("game.drift=1%", "netcode.tolerance.position=off").max("error"))
                .isCloseTo(3, within(0.02));
        assertThat(walk("game.client_precision=float32").count("corrections")).isZero();
        assertThat(walk("game.client_precision=float32", "netcode.tolerance.position=0")
                        .parts("corrections"))
                .containsOnlyKeys("drift");
    }

    /** The striker sees the runner as of 300 to 370ms ago, and the server judges by where they are at the press. */
    @ParameterizedTest
    @CsvSource({"2m, 0, 350ms, command_refused, 1", "6m, 180deg, 750ms, command_mispredicted, 0"})
    void aStaleViewOfTheTargetMispredictsAStrike(String z, String heading, String at, String cause, long rollbacks) {
        Played played = walk(
                ARENA,
                "network.latency=300ms",
                "players=[{name: a, script: [{press: strike, at: " + at + "}]}," + " {name: b, start: {x: 0, z: " + z
                        + ", heading: " + heading + "}, script: [{move: forward}]}]");
        assertThat(played.parts("corrections")).containsOnly(entry(cause, 1L));
        assertThat(played.count("rollbacks.unfair")).isEqualTo(rollbacks);
    }

    @Test
    void damageCorrectsOnlyWhereHealthIsCompared() {
        String duel = "players=[{name: a, script: [{press: strike, at: 1s}]}, {name: b, script: [{move: still}]}]";
        assertThat(walk(ARENA, duel).count("corrections")).isZero();
        assertThat(walk(ARENA, duel, "netcode.tolerance.health=0").group("b").parts("corrections"))
                .containsOnly(entry("other_player", 1L));
    }

    @ParameterizedTest
    @CsvSource({"outage, 10.2s, input_lost, 1", "outage, 13s, history_full, 0", "disconnect, 11s, disconnected, 0"})
    void aCommandThatCannotRunIsRefusedByName(String event, String at, String reason, long rollbacks) {
        Played played = walk(
                ARENA,
                "players.p.script=[{press: blink, at: " + at + "}]",
                "timeline=[{at: 10s, for: 5s, event: " + event + "}]");
        assertThat(played.parts("commands.refused")).containsOnly(entry(reason, 1L));
        assertThat(played.count("rollbacks")).isEqualTo(rollbacks);
        assertThat(played.parts("corrections")).isEqualTo(rollbacks == 0 ? Map.of() : Map.of("input_lost", 1L));
    }

    @Test
    void inputsThatADisconnectTurnsAwayAreNotBlamedOnTheLink() {
        Played played = walk("timeline=[{at: 10s, for: 2s, event: disconnect}]");
        assertThat(played.count("inputs.lost")).isZero();
        assertThat(played.parts("corrections")).containsOnly(entry("resync", 1L));
    }

    @Test
    void aFullHistoryWaitsAndDiscardsNothing() {
        Played played = walk("timeline=[{at: 10s, for: 5s, event: stall}]");
        assertThat(played.parts("protocol_errors")).containsOnlyKeys("history_exhausted");
        // The snapshots that the stall held back free a round trip of inputs, which can fill it once more.
        assertThat(played.count("protocol_errors")).isBetween(1L, 2L);
        // The 3s that 2s of history cannot cover, plus the round trip that was in it and the wait for a fresh snapshot.
        assertThat(played.count("inputs.history_full")).isBetween(180L, 195L);
        assertThat(played.count("inputs")).isEqualTo(3600);
        assertThat(played.count("inputs.lost") + played.count("corrections")).isZero();
    }

    @Test
    void hundredsOfMissedInputsAreEachStillTraced() {
        Played played = Played.play("""
                seed: 3713
                runs: 30
                duration: 3s
                network: { latency: 4s, jitter: 200ms, ordered: false, duplicate: 100%, outage: 5s every 6s }
                netcode: { tick_rate: 128Hz, snapshot_rate: 0.5Hz, history: 20s }
                players: [ { count: 2, script: [ { move: circle }, { press: dash, every: 400ms } ] } ]
                """);
        assertThat(played.parts("corrections")).containsOnlyKeys("input_lost", "input_late");
    }

    @Test
    void aDuplicateSnapshotIsStale() {
        Played played = walk("network.duplicate=100%");
        assertThat(played.count("snapshots")).isEqualTo(2 * 1200);
        assertThat(played.count("snapshots.stale")).isEqualTo(1200);
    }

    @Test
    void aPlayerWhomNothingReachesIsCounted() {
        assertThat(walk("network.loss=100%", "runs=3").count("unreached_players"))
                .isEqualTo(3);
        assertThat(walk().count("unreached_players")).isZero();
    }

    private static void assertRejected(Class<?> sender, String component, UnaryOperator<Object> change, String error) {
        AtomicInteger sent = new AtomicInteger();
        Tampering forger = new Tampering(sender, "send", call -> {
            int last = call.args().length - 1;
            if (sent.incrementAndGet() == 500) {
                Object message = call.args()[last];
                call.args()[last] =
                        Tampering.forge(message, component, change.apply(Tampering.read(message, component)));
            }
            return call.proceed();
        });
        Played played = Played.play(forger.of(WALK));
        assertThat(played.parts("protocol_errors")).containsOnly(entry(error, 1L));
        assertThat(played.count("corrections") + played.count("inputs.lost") + played.count("snapshots.stale"))
                .isZero();
    }

    @Test
    void theServerDropsForgedInputs() {
        assertRejected(ClientNode.class, "version", real -> 2, "incompatible_version");
        assertRejected(ClientNode.class, "firstInput", real -> 0L, "impossible_sequence");
        assertRejected(ClientNode.class, "firstInput", real -> 1_000_000L, "impossible_sequence");
        assertRejected(ClientNode.class, "firstInput", real -> Long.MAX_VALUE, "impossible_sequence");
        assertRejected(
                ClientNode.class,
                "controls",
                real -> {
                    Controls[] controls = ((Controls[]) real).clone();
                    controls[2] = controls[2].withStick(Double.NaN, 0);
                    return controls;
                },
                "invalid_input");
    }

    @Test
    void theClientDropsForgedSnapshots() {
        assertRejected(ServerNode.class, "version", real -> 2, "incompatible_version");
        assertRejected(ServerNode.class, "lastInput", real -> (Long) real + 60, "impossible_sequence");
        assertRejected(ServerNode.class, "tick", real -> 1_000_000L, "tick_jump");
    }

    @Test
    void aCoastingKartSettlesThoughItStepsOncePerRoundTrip() {
        Played played = Played.play("""
        runs: 1
        duration: 1s
        network: {latency: 4s}
        netcode: {history: 1ms, tolerance: {position: 0}}
        game: {name: kart, drift: 1%}
        players: [{start: {speed: 15m/s}}]
        """);
        // Drag takes 1% a step, so 15m/s falls below 1mm/s after 957 steps, and each of them drifts.
        assertThat(played.count("corrections.drift")).isBetween(900L, 1000L);
    }
}
