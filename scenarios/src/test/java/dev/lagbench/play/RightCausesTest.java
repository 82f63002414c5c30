package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RightCausesTest {
    private static final String PEERS = "runs: 1\nnetcode: peer\nnetwork: { latency: 60ms }\n";

    private static List<Incident> explained(String yaml, String... settings) {
        List<Incident> incidents = new ArrayList<>();
        new Explainer(Scenarios.parse(yaml, settings).scenario()).explain(1, incidents::add, null, nanos -> {});
        return incidents;
    }

    /** The snapshots need 3.8Mbit/s, and TCP carries about 0.95Mbit/s at this round trip and loss. */
    @Test
    void aBacklogIsNoResync() {
        String yaml = """
                runs: 1
                duration: 20s
                netcode: { model: tick, snapshot_rate: 60Hz }
                game: { snapshot_size: 8kB }
                network: { latency: 150ms, transport: tcp, loss: 1% }
                """;
        assertThat(play(yaml).parts("corrections")).containsKey("backlog").doesNotContainKey("resync");
        assertThat(explained(yaml).toString()).contains("snapshots were queued on the way down");
    }

    @ParameterizedTest
    @CsvSource({"outage, history_full, resync", "freeze, resync, history_full", "disconnect, resync, history_full"})
    void onlyAFreezeOrADisconnectIsAResync(String event, String cause, String not) {
        Played played = play(
                "runs: 3\nduration: 12s\nnetcode: tick\nnetwork: { latency: 100ms }\nplayers: [{ script: [{ move: circle }] }]",
                "timeline=[{at: 2s, for: 5s, event: " + event + "}]");
        assertThat(played.parts("corrections")).containsKey(cause).doesNotContainKeys(not, "backlog");
    }

    @Test
    void aShoveIsNoDriftThoughVelocityIsNotCompared() {
        Played played = play("extends: kart-bump\nruns: 3", "netcode.tolerance.velocity=off");
        assertThat(played.parts("corrections")).containsOnlyKeys("other_player");
    }

    @Test
    void aSlowPeerIsNamedAndMoreDelayIsNotAdvised() {
        List<Incident> ofTheFaster =
                explained(PEERS + "players: [{ name: slow, clock: -50000ppm }, { name: ok }]").stream()
                        .filter(each -> each.player() == 2 && each.kind() == Incident.Kind.CORRECTION)
                        .toList();
        assertThat(ofTheFaster).isNotEmpty().allMatch(each -> each.remedy() == null);
        assertThat(ofTheFaster.stream().filter(each -> each.cause().equals("peer_behind")))
                .hasSizeGreaterThan(ofTheFaster.size() / 2)
                .allMatch(
                        each -> each.facts().toString().matches(".*player 1 was running .* its clock is 5% slower.*"));
        assertThat(play(PEERS).parts("corrections")).containsOnlyKeys("input_late");
    }

    @Test
    void noCauseBetweenPeersSpeaksOfAServer() {
        assertThat(Scenarios.parse(PEERS).scenario().catalog().counters())
                .filteredOn(counter -> counter.name().matches("(corrections|downtime)\\..*"))
                .isNotEmpty()
                .noneMatch(counter -> counter.help().contains("server"));
    }

    /** Unacknowledged inputs sent in full would keep this link full for good. The stall is 0.5s of the 60. */
    @Test
    void peersRecoverFromAStallOnANarrowLink() {
        Played played = play(
                PEERS,
                "game.input_size=32B",
                "network.bandwidth=128kbit/s",
                "timeline=[{at: 10s, for: 500ms, event: stall}]");
        assertThat(played.rate("frames.stalled")).isLessThan(1.0 / 60);
    }
}
