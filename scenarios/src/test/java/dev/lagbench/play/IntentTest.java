package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntentTest {
    /** Thirty presses of a command that the game always allows, and that moves a still player 1m. */
    private static final String HOPS = """
            runs: 1
            network: { latency: 100ms }
            netcode: { model: intent }
            game: { name: arena, abilities: { hop: { teleport: 1m } } }
            players: [ { name: p, script: [ { press: hop, at: 0.5s, every: 2s } ] } ]
            """;

    private static final String LOCKED = "timeline=[{at: 0, for: 2min, event: lock}]";
    private static final String ONE_PRESS = "players.p.script=[{press: hop, at: 1s}]";
    private static final double TICK_MS = 1000.0 / 60;

    private static Played hops(String... settings) {
        return Played.play(HOPS, settings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100ms | netcode.timeout=adaptive | 2000
            600ms | netcode.timeout=adaptive | 2300
            1s    | netcode.timeout=adaptive | 3500
            1s    | netcode.timeout=700ms    | 700
            2s    | netcode.ping=half        | 3500
            2s    | netcode.ping=broken      | 2000
            600ms | netcode.timeout={floor: 1s, factor: 2, margin: 100ms} | 1300
            100ms | netcode.timeout={floor: 1s, factor: 2, margin: 100ms} | 1000
            """)
    void waitsAsLongAsTheFormulaSays(String latency, String setting, double millis) {
        Played played = hops("network.latency=" + latency, setting, LOCKED);
        assertThat(played.min("rollback_delay")).isCloseTo(millis, withinPercentage(0.2));
        assertThat(played.max("rollback_delay")).isCloseTo(millis, withinPercentage(0.2));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 30})
    void lossEachWayGivesTheRatesOfArithmetic(int percent) {
        Played played =
                hops("network.loss=" + percent + "%", "runs=20", "players.p.script=[{press: hop, every: 100ms}]");
        double p = percent / 100.0;
        assertThat(played.count("commands")).isEqualTo(12_000);
        Map.of(
                        "timeouts",
                        1 - (1 - p) * (1 - p),
                        "timeouts.request_lost",
                        p,
                        "timeouts.ack_lost",
                        p * (1 - p),
                        "rollbacks.false",
                        p * (1 - p))
                .forEach((name, rate) -> assertThat(played.rate(name))
                        .as(name)
                        .isCloseTo(rate, within(4 * Math.sqrt(rate * (1 - rate) / 12_000))));
        assertThat(played.parts("timeouts")).containsOnlyKeys("request_lost", "ack_lost");
    }

    @Test
    void aCooldownPressedOnTimeIsRefusedUnderJitterUntilThereIsGrace() {
        String eager = "players.p.script=[{press: blink, when: ready}]";
        assertThat(hops(eager).parts("commands")).containsOnly(entry("accepted", 30L));
        Played jittery = hops(eager, "runs=10", "network.jitter=20ms");
        assertThat(jittery.rate("rollbacks.unfair")).isGreaterThan(0.15);
        assertThat(jittery.parts("commands.refused")).containsOnlyKeys("cooling_down");
        // Two trips differ by at most 40ms, which is under three ticks.
        assertThat(hops(eager, "runs=10", "network.jitter=20ms", "game.abilities.blink.grace=50ms")
                        .count("rollbacks"))
                .isZero();
    }

    /** The table of outcomes, where the last column says whether the server applied what was rolled back. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            netcode.guard=validator          | commands.accepted                  |                 | false
            game.abilities.hop.range=1m      | commands.refused.no_target         | command_refused | false
            netcode.validator_crashes=100%   | commands.refused.validator_crashed | command_refused | false
            netcode.handler_throws=100%      | commands.refused.handler_threw     | command_refused | false
            netcode.guard=none               | commands.refused.unguarded         | command_refused | false
            timeline=[{at: 0, for: 2min, event: lock}]       | timeouts.locked     | timeout        | false
            timeline=[{at: 0, for: 2min, event: disconnect}] | timeouts.no_session | timeout        | false
            network.up.loss=100%             | timeouts.request_lost              | timeout         | false
            network.down.loss=100%           | timeouts.ack_lost                  | timeout         | true
            netcode.timeout=40ms             | timeouts.request_late              | timeout         | true
            netcode.timeout=90ms             | timeouts.ack_late                  | timeout         | true
            """)
    void eachPressHasOneOutcome(String setting, String outcome, String cause, boolean applied) {
        Played played = hops(setting, "players.p.script=[{press: hop, at: 0.5s, every: 3s}]");
        assertThat(played.count("commands")).isEqualTo(20);
        assertThat(played.count(outcome)).isEqualTo(20);
        assertThat(played.count("timeouts")).isEqualTo(played.count("commands.timed_out"));
        assertThat(played.count("rollbacks")).isEqualTo(cause == null ? 0 : 20);
        assertThat(played.count("rollbacks.false")).isEqualTo(applied ? 20 : 0);
        assertThat(played.parts("corrections")).isEqualTo(cause == null ? Map.of() : Map.of(cause, 20L));
        if (cause != null) {
            assertThat(played.mean("correction_size")).isCloseTo(1, withinPercentage(0.2));
        }
    }

    @Test
    void aRequestThatTimesOutBeforeItLeavesStillCountsAsAFalseRollback() {
        Played played = hops(
                "runs=10",
                "duration=10s",
                "netcode.tick_rate=1Hz",
                "netcode.timeout=1ms",
                "network.latency=0",
                "players.p.script=[{press: hop, at: 9.99s}]");
        assertThat(played.count("rollbacks.false")).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lock", "disconnect"})
    void aSessionThatChangesWhileValidatorsYieldIsRefused(String event) {
        Played played = hops(
                ONE_PRESS, "netcode.validation_time=500ms", "timeline=[{at: 1.2s, for: 1s, event: " + event + "}]");
        assertThat(played.parts("commands.refused")).containsOnly(entry("session_changed", 1L));
    }

    @ParameterizedTest
    @CsvSource({"lock, locked", "disconnect, no_session"})
    void silenceLastsAsLongAsItsEvent(String event, String cause) {
        Played played = hops("timeline=[{at: 10s, for: 10s, event: " + event + "}]");
        assertThat(played.parts("timeouts")).containsOnly(entry(cause, 5L));
    }

    /** Ten presses a second, the last at 59.9s: the bucket gives its burst and then 59.9s of its rate. */
    @ParameterizedTest
    @CsvSource({"4/s, auto, 243", "4/s, 10, 249", "0.5/s, auto, 30", "off, auto, 600"})
    void theBucketSilencesWhatExceedsIt(String rate, String burst, long accepted) {
        Played played = hops(
                "netcode.flush=immediate",
                "netcode.rate_limit=" + rate,
                "netcode.burst=" + burst,
                "players.p.script=[{press: hop, at: 0, every: 100ms}]");
        assertThat(played.count("commands.accepted")).isEqualTo(accepted);
        assertThat(played.count("timeouts.rate_limited")).isEqualTo(600 - accepted);
    }

    @Test
    void aVerdictTakesTheRoundTripPlusValidationPlusAHeartbeatAtEachEnd() {
        Played immediate = hops("netcode.flush=immediate", "netcode.validation_time=30ms");
        assertThat(List.of(immediate.min("confirm_time"), immediate.max("confirm_time")))
                .allSatisfy(time -> assertThat(time).isCloseTo(130, within(0.2)));
        Played batched = hops("runs=300", "duration=2s", "players.p.script=[{press: hop, every: 100ms..200ms}]");
        assertThat(batched.max("confirm_time")).isLessThan(100.2 + 2 * TICK_MS);
        assertThat(batched.mean("confirm_time")).isCloseTo(100 + TICK_MS, within(1.2));
    }

    @Test
    void anOpenChannelSkipsTheCheckThatAValidatorMakes() {
        String early = "players.p.script=[{press: blink, at: 0, every: 1.5s}]";
        Played guarded = hops(early);
        assertThat(guarded.parts("commands")).containsOnly(entry("accepted", 20L), entry("refused", 20L));
        assertThat(guarded.count("rollbacks.unfair")).isZero();
        assertThat(hops(early, "netcode.guard=open").parts("commands")).containsOnly(entry("accepted", 40L));
    }

    @Test
    void aRollbackGivesBackWhatWasSpent() {
        // One charge that never returns: only a refund lets the player be ready again, at 2s, 4s and so on.
        Played played = hops(
                "game.abilities.hop.charges=1", "duration=9s", LOCKED, "players.p.script=[{press: hop, when: ready}]");
        assertThat(played.count("commands")).isEqualTo(5);
    }

    @Test
    void retriesEndAtTheLimitOrTheFirstVerdict() {
        assertThat(hops(ONE_PRESS, LOCKED, "netcode.retry=3").parts("commands")).containsOnly(entry("timed_out", 4L));
        assertThat(hops(ONE_PRESS, "timeline=[{at: 0, for: 4s, event: lock}]", "netcode.retry=9")
                        .parts("commands"))
                .containsOnly(entry("timed_out", 2L), entry("accepted", 1L));
        assertThat(hops(ONE_PRESS, "netcode.guard=none", "netcode.retry=3").count("commands"))
                .isEqualTo(1);
    }

    @Test
    void aCommandsOwnKeysLieOverTheModelsAndLeaveOthersAlone() {
        Played played = hops(
                "netcode.timeout=1s",
                "netcode.guard=none",
                "netcode.commands={hop: {guard: open}, dash: {timeout: 90ms}}",
                "players.p.script=[{press: hop, at: 1s}, {press: blink, at: 3s}, {press: dash, at: 5s}]");
        assertThat(played.parts("commands"))
                .containsOnly(entry("accepted", 1L), entry("refused", 1L), entry("timed_out", 1L));
        assertThat(hops("netcode.timeout=1s", "netcode.commands.hop.retry=1", ONE_PRESS, LOCKED)
                        .max("rollback_delay"))
                .isCloseTo(1000, withinPercentage(0.2));
    }

    @ParameterizedTest
    @CsvSource({"2s, 1, 2", "3.5s, 0, 1"})
    void aRollbackClobbersANewerAcceptedPress(String second, long clobbered, double metres) {
        Played played = hops(
                "players.p.script=[{press: hop, at: 1s}, {press: hop, at: " + second + "}]",
                "timeline=[{at: 0.9s, for: 0.5s, event: outage}]");
        assertThat(played.parts("commands")).containsOnly(entry("accepted", 1L), entry("timed_out", 1L));
        assertThat(played.count("rollbacks.clobbered")).isEqualTo(clobbered);
        assertThat(played.max("correction_size")).isCloseTo(metres, withinPercentage(0.2));
    }

    @Test
    void aPressThatIsAcceptedAfterItWasWipedOutWasClobberedToo() {
        Played played = hops(
                "duration=2s",
                "netcode.commands.blink.guard=none",
                "players.p.script=[{press: blink, at: 1s}, {press: hop, at: 1.05s}]");
        assertThat(played.count("commands.accepted")).isEqualTo(1);
        assertThat(played.count("rollbacks.clobbered")).isEqualTo(1);
    }

    @Test
    void aDuplicatedRequestIsAppliedTwiceUnlessACooldownStopsIt() {
        Played played = hops("network.duplicate=100%");
        assertThat(played.count("commands.applied_twice")).isEqualTo(30);
        assertThat(played.parts("commands")).containsOnly(entry("accepted", 30L));
        Played cooling = hops("network.duplicate=100%", "game.abilities.hop.cooldown=1s");
        assertThat(cooling.count("commands.applied_twice")).isZero();
        assertThat(cooling.parts("commands")).containsOnly(entry("accepted", 30L));
    }

    @Test
    void sequencesRunTo65535AndStartAgainAtOneForEachCommand() {
        Map<String, List<Object>> sent = new TreeMap<>();
        Tampering watch = new Tampering(ClientNode.class, "send", call -> {
            Object packet = call.args()[0];
            boolean batch = packet.getClass().getSimpleName().equals("Batch");
            for (Object message : batch ? (List<?>) Tampering.read(packet, "messages") : List.of(packet)) {
                for (Press press : ((Message) message).requests()) {
                    sent.computeIfAbsent(press.command().name(), name -> new ArrayList<>())
                            .add(Tampering.read(message, "sequence"));
                }
            }
            return call.proceed();
        });
        Played played = Played.play(watch.of(
                HOPS,
                "duration=66s",
                "netcode.rate_limit=off",
                "players.p.script=[{press: hop, at: 0, every: 1ms}, {press: blink, at: 9s}]"));
        assertThat(played.parts("commands")).containsOnly(entry("accepted", 66_001L));
        assertThat(sent.get("hop").subList(65_533, 65_537)).containsExactly(65_534, 65_535, 1, 2);
        assertThat(sent.get("blink")).containsExactly(1);
    }

    @Test
    void aServerEventCorrectsOnceHoweverOftenItIsSent() {
        Played played = hops(
                "players.p.script=[{move: still}]",
                "network={loss: 50%, duplicate: 50%}",
                "timeline=[{every: 10s, event: teleport}]",
                "runs=5");
        assertThat(played.parts("corrections")).containsOnly(entry("server_event", 30L));
        assertThat(played.mean("correction_size")).isCloseTo(10, withinPercentage(0.2));
    }

    @Test
    void aStrikeCorrectsItsVictim() {
        Played played =
                hops("players=[{name: a, script: [{press: strike, at: 1s}]}, {name: b, script: [{move: still}]}]");
        assertThat(played.group("a").count("corrections")).isZero();
        assertThat(played.group("b").parts("corrections")).containsOnly(entry("other_player", 1L));
    }
}
