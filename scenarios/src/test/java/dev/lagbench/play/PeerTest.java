package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.exec.Runner;
import dev.lagbench.exec.Warnings;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.ReportKind;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeerTest {
    /** The first player starts and stops once in each 2s: 10 changes of input. The second stands still. */
    private static final String DUEL = """
            runs: 1
            duration: 10s
            network: { latency: 100ms }
            netcode: peer
            players:
              - { name: mover, script: [ { move: forward, at: 0.505s, every: 2s, for: 1s } ] }
              - { name: watcher, script: [] }
            """;

    @ParameterizedTest
    @CsvSource({"40ms, 0, 2", "40ms, 1, 1", "100ms, 0, 3", "100ms, 2, 1", "180ms, 0, 6", "180ms, 4, 2"})
    void eachChangeCostsOneRewindAsDeepAsTheTripLessTheDelay(String latency, int delay, int depth) {
        Played played = play(DUEL, "network.latency=" + latency, "netcode.input_delay=" + delay);
        Played watcher = played.group("watcher");
        assertThat(watcher.count("rollbacks")).isEqualTo(10);
        assertThat(watcher.parts("corrections")).containsOnly(entry("input_late", 10L));
        assertThat(watcher.min("replay_depth")).isCloseTo(depth, withinPercentage(0.1));
        assertThat(watcher.max("replay_depth")).isCloseTo(depth, withinPercentage(0.1));
        assertThat(watcher.mean("correction_size")).isCloseTo(depth * 5.0 / 60, withinPercentage(0.1));
        assertThat(played.group("mover").count("rollbacks")).isZero();
        assertThat(played.mean("input_delay")).isCloseTo(delay * 1000.0 / 60, within(0.1));
    }

    @ParameterizedTest
    @CsvSource({"40ms, 2", "100ms, 3", "180ms, 6"})
    void aDelayThatCoversTheTripLeavesNoRewind(String latency, int delay) {
        Played played = play(DUEL, "network.latency=" + latency, "netcode.input_delay=" + delay + " frames");
        assertThat(played.count("inputs")).isEqualTo(2 * 600);
        assertThat(played.count("inputs.late")).isZero();
        assertThat(played.count("rollbacks")).isZero();
    }

    @Test
    void withNoDelayEveryInputIsLateOnceHoweverManyPeersRanWithoutIt() {
        Played played = play(DUEL, "players.watcher.count=2");
        // Each of 3 peers sends 10s x 60Hz inputs, and a trip takes 3 frames.
        assertThat(played.count("inputs.late")).isEqualTo(3 * 600);
        // Each of 2 watchers misplaces the mover at each of its 10 changes.
        assertThat(played.count("corrections.field.position")).isEqualTo(2 * 10);
    }

    @Test
    void anInputWhoseFirstPacketWasLostIsBlamedOnTheLoss() {
        // The first change is read at 0.517s, and would arrive at 0.567s.
        Played played = play(DUEL, "timeline=[{at: 0.56s, for: 10ms, event: outage, player: mover}]");
        assertThat(played.parts("corrections")).containsOnly(entry("input_lost", 1L), entry("input_late", 9L));
        assertThat(played.max("replay_depth")).isCloseTo(4, withinPercentage(0.1));
    }

    @Test
    void aGameEventIsOneRewindForTheOtherPeer() {
        Played played = play(DUEL, "players.mover.script=[]", "timeline=[{at: 1s, event: knockback, player: mover}]");
        assertThat(played.group("watcher").parts("corrections")).containsOnly(entry("server_event", 1L));
        assertThat(played.group("mover").count("corrections")).isZero();
    }

    @Test
    void pastItsPredictionAPeerWaits() {
        // Frame f needs the other's input f - 8, which is read a tick after its frame f - 9 and takes 12 to come.
        Played played = play(DUEL, "network.latency=400ms");
        assertThat(played.rate("frames.stalled")).isCloseTo(1 - 9.0 / 13, within(0.005));
        assertThat(played.max("replay_depth")).isLessThan(8.01);
    }

    @Test
    void timeSyncEvensOutAPeerWhoseClockIsSlow() {
        String[] slow = {"duration=60s", "players.mover.clock=-1%", "netcode.max_prediction=60"};
        Played synced = play(DUEL, slow).group("watcher");
        Played apart = play(DUEL.replace("netcode: peer", "netcode: {model: peer, time_sync: off}"), slow)
                .group("watcher");
        // 1% of 3,600 frames is a lead of 36, which the faster peer either waits out or has to rewind over.
        assertThat(synced.count("frames.stalled")).isBetween(36L - 4, 36L);
        assertThat(synced.max("replay_depth")).isLessThan(3 + 3 + 2.01);
        assertThat(apart.count("frames.stalled")).isZero();
        // Left alone, the 240 frames of warm-up add to that.
        assertThat(apart.max("replay_depth")).isCloseTo(3 + 36 + 2.4, within(1.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"game.drift=1%", "game.client_precision=float32"})
    void aPeerThatComputesOtherwiseIsADesyncAndNoViolation(String setting) {
        assertThat(play(DUEL, setting).count("desyncs")).isEqualTo(2);
        assertThat(play(DUEL).count("desyncs")).isZero();
    }

    @Test
    void aSilentPeerIsGivenUpAndPlayGoesOnWhenItIsBack() {
        Played played = play(
                DUEL,
                "timeline=[{at: 1s, for: 3s, event: freeze, player: mover}]",
                "players.watcher.script=[{press: blink, at: 3.5s}, {press: blink, at: 6s}]");
        assertThat(played.group("watcher").count("disconnects")).isEqualTo(1);
        assertThat(played.parts("commands.refused")).containsOnly(entry("disconnected", 1L));
        assertThat(played.count("commands.accepted")).isEqualTo(1);
    }

    @Test
    void aWorldThatDiffersBetweenPeersBreaksAnInvariant() {
        Scenario real = Scenarios.parse(DUEL).scenario();
        NetcodeType faulty = new NetcodeType() {
            @Override
            public String name() {
                return "faulty";
            }

            @Override
            public String help() {
                return "Starts the second peer's world a metre off.";
            }

            @Override
            public boolean serverless() {
                return true;
            }

            @Override
            public Block settings(Rules rules) {
                return real.model().settings(rules);
            }

            @Override
            public Set<ReportKind> reports() {
                return real.model().reports();
            }

            @Override
            public List<Verdict> refusals() {
                return real.model().refusals();
            }

            @Override
            public List<Metric> ownMetrics() {
                return real.model().ownMetrics();
            }

            @Override
            public PeerNetcode create(Values settings, Rules rules) {
                return node -> {
                    node.world().state(0).move(node.player(), 0, 0);
                    return ((PeerNetcode) real.model().create(settings, rules)).peer(node);
                };
            }
        };
        Scenario planted = new Scenario(
                real.name(),
                real.durationNanos(),
                1,
                1,
                faulty,
                real.netcode(),
                real.rules(),
                real.groups(),
                real.timeline());
        assertThat(new Runner(planted).play(1).violations())
                .extracting(Violation::check)
                .contains("ends_agree");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void takesTwoToFourPlayers(int count) {
        assertThatThrownBy(() -> Scenarios.parse("netcode: peer", "players.1.count=" + count))
                .hasMessageContaining("two to four players");
    }

    @Test
    void tcpAcksCountAsTrafficOfThePeerThatSendsThem() {
        // Each packet is answered at once, with 40 bytes, since no data goes back on its connection.
        Played played = play(DUEL, "network.transport=tcp", "players.watcher.count=2");
        assertThat(played.group("mover").count("packets.up")).isEqualTo(2 * (600 + 600));
        assertThat(played.tally().catalog().names()).noneMatch(name -> name.contains(".down"));
        // Only the watcher's acks cross the mover's way down.
        Played deaf = play(DUEL, "network.transport=tcp", "players.mover.network.down.loss=20%");
        assertThat(deaf.group("mover").count("packets.up.lost")).isZero();
        assertThat(deaf.group("watcher").count("packets.up.lost")).isPositive();
    }

    @Test
    void aDelayDownThatNoMessageCrossesGetsAWarning() {
        Scenario uneven = Scenarios.parse(DUEL, "network.down.delay=200ms").scenario();
        assertThat(Warnings.of(uneven, play(uneven).results()))
                .singleElement()
                .asString()
                .contains("only its sender's 'up'");
        assertThat(Warnings.possible(Scenarios.parse(DUEL).scenario()).all()).isEmpty();
    }
}
