package dev.lagbench.play;

import static dev.lagbench.play.Played.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.gate.Assessment;
import dev.lagbench.analysis.gate.Baseline;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.scenarios.load.Scenarios;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** A sender that has little to say is told from one that has stopped. */
class SparseSendersTest {
    private static final String BASE =
            """
            runs: 4
            duration: 90s
            netcode: { source: '%s' }
            network: { latency: 100ms }
            players: [ { name: all, script: [] } ]
            expect: [ glitches == 0 ]
            """.formatted(Path.of("src/test/resources/netcode/Sparse.java").toAbsolutePath());

    private static Judgement verdict(String... settings) {
        Experiment experiment = Scenarios.parse(BASE, settings);
        return ReportSpec.of(experiment)
                .report(play(experiment.scenario()).results())
                .expectations()
                .get(0);
    }

    @Test
    void aRequestEveryTwelveSecondsIsPlayAndIsConfirmed() {
        Played played = play(BASE, "players.all.script=[{press: dash, every: 12s}]");
        assertThat(played.count("downtime")).isZero();
        assertThat(played.mean("confirm_time")).isBetween(100.0, 134.0);
    }

    /** Only the time between two lost messages is known to be cut off: 4% of the gaps, each way. */
    @Test
    void aSlowSendersLostMessageCostsNoWholeGap() {
        Played played = play(BASE, "runs=100", "netcode.up=120", "netcode.down=120", "network.loss=20%");
        assertThat(played.rate("downtime")).isCloseTo(1 - 0.96 * 0.96, within(0.025));
    }

    @Test
    void aServerThatSendsInFitsIsSilentInBetween() {
        String[] fitful = {"netcode.up=1", "netcode.down=3", "netcode.duty=0.1"};
        assertThat(play(BASE, fitful).rate("downtime.silent")).isCloseTo(0.9, within(0.03));
        assertThat(verdict(fitful).note()).contains("the game did not play");
    }

    @Test
    void onePlayerWhoGetsNothingIsNotHiddenByTheirGroup() {
        assertThat(verdict("netcode.down=3", "players.all.count=4").passed()).isTrue();
        assertThat(verdict("netcode.down=3", "players.all.count=4", "netcode.deaf=2")
                        .note())
                .contains("a player was cut off", "players_down > 0");
    }

    @Test
    void anObservationThatLostMostOfItsSamplesFailsTheGate() {
        Experiment healthy = Scenarios.parse(BASE, "netcode.down=3");
        Experiment thin = Scenarios.parse(BASE, "netcode.down=30");
        Baseline baseline =
                Baseline.of(ReportSpec.of(healthy), play(healthy.scenario()).results());
        Gate gate = new Gate(
                ReportSpec.of(thin), play(thin.scenario()).results(), (first, last) -> null, 1, OptionalInt.empty());
        Assessment found = gate.check(Optional.of(baseline)).assessment().orElseThrow();
        assertThat(found.missing()).containsExactly("age");
        assertThat(found.improvements()).isEmpty();
    }
}
