package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.game.State;
import dev.lagbench.node.ServerReport;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptsTest {
    private static final String ARENA = """
            runs: 1
            duration: 10s
            game: { name: arena }
            players: [ { name: p, script: [ { move: still } ] } ]
            """;

    /** The server's last state of the player. */
    private static State end(String script, String... settings) {
        AtomicReference<State> last = new AtomicReference<>();
        Tampering watch = new Tampering(ServerReport.class, "applied", call -> {
            last.set((State) call.args()[1]);
            return call.proceed();
        });
        Played.play(watch.of(ARENA.replace("{ move: still }", script), settings));
        return last.get();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {move: still}                                    | 0
            {move: forward}                                  | 50
            {move: forward, at: 2s, for: 3s}                 | 15
            {move: forward, at: 0, every: 2s, for: 0.5s}     | 12.5
            {move: forward}, {move: still, at: 1s, for: 4s}  | 30
            {move: forward}, {hold: sprint, at: 1s, for: 2s} | 55
            {move: forward}, {hold: sprint}                  | 62.5
            {move: forward}, {hold: aim}                     | 30
            {move: forward}, {hold: aim}, {hold: sprint}     | 37.5
            {move: circle, every: 5s}                        | 0
            {press: dash, at: 1s}                            | 2.4
            {press: dash, at: 1s, every: 400ms}              | 9.6
            {press: blink, when: ready}                      | 30
            {press: blink, when: ready, at: 1s, for: 3s}     | 12
            """)
    void aScriptTakesThePlayerAsFarAsArithmeticSays(String script, double north) {
        State state = end(script);
        double slack = script.contains("circle") ? 0.1 : 1e-6;
        assertThat(state.z()).isCloseTo(north, within(slack));
        assertThat(state.x()).isCloseTo(0, within(slack));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {move: still}   | {at: 1s, event: knockback}          | -2
            {move: still}   | {at: 1s, for: 1s, event: knockback} | -8
            {move: still}   | {every: 2s, event: teleport}        | 50
            {move: forward} | {at: 1s, event: slow}               | 47
            {press: dash, at: 1.1s} | {at: 1s, event: knockback}  | -2
            {press: dash, at: 0, every: 400ms} | {at: 9s, event: refill} | 14.4
            {move: forward} | {at: 1s, for: 2s, event: disconnect}, {at: 2s, for: 2s, event: disconnect} | 35
            """)
    void anEventMovesThePlayerAsFarAsArithmeticSays(String script, String timeline, double north) {
        assertThat(end(script, "timeline=[" + timeline + "]").z()).isCloseTo(north, within(1e-6));
    }

    @Test
    void aWalkerWalksAtFiveMetresASecondAlongItsHeading() {
        State state = end(
                "{move: forward}",
                "game.name=walker",
                "netcode.tick_rate=7Hz",
                "players.p.start={x: 1m, z: 2m, heading: 90deg}");
        assertThat(state.x()).isCloseTo(51, within(1e-6));
        assertThat(state.z()).isCloseTo(2, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            every: 2s         | 5
            at: 5s, every: 2s | 3
            at: 0, every: 2s  | 5
            at: 9.999s        | 1
            at: 10s           | 0
            """)
    void pressesAndEventsHappenAnExactNumberOfTimes(String when, long times) {
        Played played = Played.play(ARENA, "runs=20", "players.p.script=[{press: dash, " + when + "}]");
        assertThat(played.count("commands")).isEqualTo(20 * times);
        assertThat(Played.play(ARENA, "runs=20", "timeline=[{event: teleport, " + when + "}]")
                        .count("corrections"))
                .isEqualTo(20 * times);
    }

    @Test
    void aPeriodicPressDoesNotLockStepWithAPeriodicOutage() {
        Played played = Played.play(
                ARENA,
                "runs=400",
                "duration=2s",
                "netcode={model: intent, flush: immediate}",
                "players.p.script=[{press: dash, every: 2s}]",
                "timeline=[{at: 0, every: 2s, for: 500ms, event: outage}]");
        assertThat(played.rate("timeouts")).isCloseTo(0.25, within(4 * Math.sqrt(0.25 * 0.75 / 400)));
    }

    @ParameterizedTest
    @CsvSource({"a, 2, 0", "2, 1, 0", "3, 0, 1"})
    void anEntryReachesOnlyWhomItNames(String player, long first, long second) {
        Played played = Played.play(
                ARENA,
                "players=[{name: a, count: 2}, {name: b}]",
                "timeline=[{at: 1s, event: teleport, player: " + player + "}]");
        assertThat(List.of(
                        played.group("a").count("corrections"),
                        played.group("b").count("corrections")))
                .containsExactly(first, second);
    }
}
