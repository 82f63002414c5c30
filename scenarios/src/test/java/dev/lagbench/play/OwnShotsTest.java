package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.exec.Runner;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Netcode with its own game declares a press, and reports its views and shots. */
class OwnShotsTest {
    private static final String HITSCAN =
            """
            runs: 1
            duration: 3s
            network: {latency: 200ms}
            netcode: {command: [python3, '%s']}
            game: walker
            players:
              - {name: shooter, script: [{press: fire, at: 0, every: 500ms}]}
              - {name: target, script: []}
            """.formatted(Path.of("src/test/resources/netcode/hitscan.py").toAbsolutePath());

    @Test
    void itGetsTheSameMetricsAndCauses() {
        Played played = Played.play(HITSCAN).group("shooter");
        assertThat(played.count("shots.hit")).isEqualTo(6);
        assertThat(played.mean("rewind_depth")).isBetween(200.0, 217.0);
        assertThat(played.mean("remote_error")).isCloseTo(5 * 0.1, within(5.0 / 60));
        assertThat(Played.play(HITSCAN, "netcode.ticks=3").parts("shots.denied"))
                .containsOnly(Map.entry("past_limit", 6L));
    }

    @Test
    void aClientThatKeepsItsShotsQuietDoesNotPass() {
        Scenario mute = Scenarios.parse(HITSCAN, "netcode.mute=true").scenario();
        assertThat(new Runner(mute).playAll(1, nanos -> {}).violations())
                .extracting(Violation::check)
                .containsOnly("shots_reported");
    }
}
