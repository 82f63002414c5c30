package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.measure.Metric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"intent", "replay", "tick"})
class InterpolationTest {
    private static final double TICK = 1000.0 / 60;

    @Parameter
    String model;

    /** What a player who stands still sees of one who runs at 5m/s. */
    private Played watcher(String... settings) {
        return Played.play("""
                        runs: 4
                        duration: 30s
                        netcode: {model: %s, interpolation: 100ms}
                        game: walker
                        players:
                          - {name: watcher, network: {latency: 100ms}, script: []}
                          - {name: runner, script: [{move: forward}]}
                        """.formatted(model), settings).group("watcher");
    }

    @Test
    void anotherPlayerIsDrawnBehindByTheTripAndTheDelay() {
        Played played = watcher();
        assertThat(played.mean("remote_age")).isCloseTo(50 + 100, within(1.0));
        assertThat(played.mean("remote_error")).isCloseTo(5 * (0.05 + 0.1), within(5 * TICK / 1000));
        assertThat(played.count("remote.frames")).isEqualTo(4 * 30 * 60);
        assertThat(played.count("remote.starved")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"interpolation", "extrapolation", "rewind"})
    void aMetricsHelpNamesEachSettingThatTurnsItOn(String key) {
        Played played = watcher("runs=1", "duration=1s", "netcode.interpolation=off", "netcode." + key + "=100ms");
        assertThat(played.tally().catalog().all())
                .filteredOn(metric ->
                        metric.name().startsWith("remote") && metric.help().contains("Only with"))
                .isNotEmpty()
                .allSatisfy(metric -> assertThat(metric.help().replaceFirst(".*Only with", ""))
                        .contains(key));
    }

    @Test
    void withNoInterpolationTheNewestSnapshotIsDrawn() {
        assertThat(watcher("netcode.interpolation=off", "netcode.rewind=100ms").mean("remote_age"))
                .isCloseTo(50 + 25, within(TICK / 2));
    }

    @ParameterizedTest
    @CsvSource({"100ms, 0.09", "150ms, 0.027"})
    void framesStarveWhenEverySnapshotInTheDelayIsLost(String delay, double share) {
        Played played = watcher("runs=20", "players.watcher.network.down.loss=30%", "netcode.interpolation=" + delay);
        assertThat(played.rate("remote.starved")).isCloseTo(share, within(share * 0.15));
        assertThat(played.parts("remote.starved")).containsOnlyKeys("snapshot_lost");
    }

    @Test
    void aDelayOfHalfTheGapStarvesHalfTheFramesWithNothingWrong() {
        Played played = watcher("runs=60", "duration=3s", "netcode.interpolation=25ms");
        assertThat(played.rate("remote.starved")).isCloseTo(0.5, within(0.06));
        assertThat(played.parts("remote.starved")).containsOnlyKeys("none_due");
    }

    /** The delay lasts for 50ms to 100ms of a stall, and the runner then leaps by what they ran in the rest. */
    @Test
    void aStallFreezesTheOthersAndTheyLeapUnlessTheyAreCarriedOn() {
        String stall = "timeline=[{at: 5s, for: 300ms, event: stall, player: watcher}]";
        Played held = watcher(stall);
        assertThat(held.parts("remote.starved")).containsOnlyKeys("snapshot_late");
        double frozenSeconds = held.count("remote.starved") / 4.0 / 60;
        assertThat(frozenSeconds).isBetween(0.18, 0.27);
        assertThat(held.max("remote_jump")).isCloseTo(5 * frozenSeconds, within(0.17));
        Played guessed = watcher(stall, "netcode.extrapolation=400ms");
        assertThat(guessed.count("remote.starved")).isEqualTo(held.count("remote.starved"));
        assertThat(guessed.max("remote_jump")).isCloseTo(5 * TICK / 1000, within(0.01));
    }

    /** It covers 98% of the waits and a tick: one gap on a clean link, and three where a fifth of the snapshots are lost. */
    @Test
    void anAdaptiveDelayFollowsTheLink() {
        assertThat(watcher("netcode.interpolation=adaptive").mean("remote_age")).isCloseTo(50 + 50 + TICK, within(1.0));
        Played lossy = watcher("netcode.interpolation=adaptive", "players.watcher.network.down.loss=20%");
        assertThat(lossy.mean("remote_age")).isCloseTo(50 + 150 + TICK, within(20.0));
        assertThat(lossy.rate("remote.starved")).isLessThan(0.02);
    }

    @Test
    void theClientFollowsTheServersTimeThroughSkewAndAFreeze() {
        Played played = watcher("players.watcher.clock=+1000ppm", "timeline=[{at: 5s, for: 2s, event: server_freeze}]");
        assertThat(played.rate("remote.starved")).isBetween(1.8 / 30, 3.2 / 30);
        assertThat(played.tally().distribution("remote_age").quantile(0.5) / 1000.0)
                .isCloseTo(150, within(2.0));
    }

    @Test
    void aClientThatIsSentNobodyIsStarved() {
        assertThat(watcher("netcode.visible=0").rate("remote.starved")).isEqualTo(1);
    }

    @Test
    void measuringChangesNothingElse() {
        String[] link = {"network.preset=bad-wifi", "players.watcher.script=[{move: wander}]"};
        Played on = watcher(link);
        Played off = watcher(link[0], link[1], "netcode.interpolation=off");
        assertThat(off.tally().catalog().names())
                .noneMatch(name -> name.startsWith("remote") || name.startsWith("shots"));
        for (Metric.Counter counter : off.tally().catalog().counters()) {
            assertThat(on.count(counter.name())).as(counter.name()).isEqualTo(off.count(counter.name()));
        }
    }
}
