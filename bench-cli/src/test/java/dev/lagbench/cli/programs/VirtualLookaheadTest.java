package dev.lagbench.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.virtual.NodePreload;
import dev.lagbench.programs.virtual.VirtualClock;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However far the programs may run ahead of each other, every line, packet and count is the same. */
class VirtualLookaheadTest {
    private VirtualGame game;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        game = VirtualGame.in(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void theLookaheadChangesNoResult(int seed) {
        Random random = new Random(seed * 7919L);
        Scenario scenario = scenario(
                "seed=" + seed,
                "programs.settings.transport=" + (seed % 2 == 0 ? "udp" : "tcp"),
                "programs.settings.extra=" + (seed % 3 == 0 ? "busy" : "none"),
                "network={latency: %dms, jitter: %dms, loss: %d%%, duplicate: 3%%, reorder: 3%%, stall: 150ms every 900ms}"
                        .formatted(60 + random.nextInt(140), random.nextInt(8), random.nextInt(10)),
                "players=[{name: fast, clock: %dppm}, {name: slow, clock: -%dppm}, {name: even}]"
                        .formatted(random.nextInt(100_000), random.nextInt(100_000)),
                "timeline=[{at: %dms, for: %dms, event: freeze, player: %d}, {at: %dms, for: %dms, event: server_freeze}]"
                        .formatted(
                                random.nextInt(1500),
                                1 + random.nextInt(400),
                                1 + random.nextInt(3),
                                random.nextInt(1500),
                                1 + random.nextInt(400)));
        RunMonitor far = play(scenario, 100 * Nanos.MILLI);
        RunMonitor near = play(scenario, 10_000 + random.nextInt(3_000_000));
        assertThat(far.broken()).isFalse();
        assertThat(far.story(far.results()).toString()).contains("pong after");
        assertThat(near.story(near.results())).usingRecursiveComparison().isEqualTo(far.story(far.results()));
        assertThat(near.results()).usingRecursiveComparison().isEqualTo(far.results());
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "realWork", "crash"})
    void doingWithoutUnixSocketsChangesNoResult(String extra) {
        Scenario scenario = scenario("programs.settings.extra=" + extra, "network={preset: bad-wifi}", "duration=8s");
        RunMonitor usual = play(scenario, new VirtualClock(new NodePreload(true), new NodePreload(true)));
        RunMonitor relayed = play(scenario, new VirtualClock(new NodePreload(false), new NodePreload(false)));
        assertThat(relayed.broken()).isEqualTo(extra.equals("crash"));
        assertThat(relayed.story(relayed.results())).usingRecursiveComparison().isEqualTo(usual.story(usual.results()));
        assertThat(relayed.results()).usingRecursiveComparison().isEqualTo(usual.results());
    }

    private Scenario scenario(String... settings) {
        Source source = Scenarios.find(List.of(game.scenario().toString())).get(0);
        return Scenarios.load(
                        source, Stream.of(settings).map(SettingOverride::set).toList())
                .scenario();
    }

    private static RunMonitor play(Scenario scenario, long lookahead) {
        return play(scenario, new VirtualClock(new NodePreload(), new NodePreload(), lookahead));
    }

    /** The first run would be played twice. */
    private static RunMonitor play(Scenario scenario, VirtualClock clock) {
        return clock.play(((ProgramRuns) scenario.model()).programs(), scenario, 2, nanos -> {});
    }
}
