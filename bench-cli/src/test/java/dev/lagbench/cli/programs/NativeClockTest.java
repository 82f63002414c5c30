package dev.lagbench.cli.programs;

import static dev.lagbench.cli.programs.EchoGame.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.virtual.NativePreload;
import dev.lagbench.programs.virtual.VirtualClock;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Healthy programs under the native preload. */
class NativeClockTest {
    @TempDir
    private Path folder;

    /** The bench plays the first run twice, and calls it repeatable only if both agree, down to the random numbers. */
    @ParameterizedTest
    @CsvSource({
        "c, udp, poll",
        "c, udp6, select",
        "c, udp, busy",
        "c, tcp6, epoll",
        "c, tcp, threads",
        "echo.py, udp, own",
        "echo.py, tcp, own",
        "jvm, udp, own",
        "jvm, tcp, own",
        "mono, udp, own",
        "mono, tcp, own"
    })
    void aProgramKeepsTimeAndRepeatsItself(String language, String transport, String style) throws IOException {
        JsonNode report = NativeGame.in(folder, language)
                .run("programs.settings={transport: " + transport + ", style: " + style + "}", "--json")
                .exits(0)
                .json();
        assertThat(report.path("repeatable").asBoolean(true)).isTrue();
        assertThat(report.at("/counters/ticks/count").asLong()).isEqualTo(4 * 50);
        assertThat(report.at("/counters/pongs/count").asLong()).isEqualTo(4 * 50);
        // The latency, and 10 microseconds at each end.
        assertThat(report.at("/histograms/rtt/min").asDouble()).isCloseTo(50.02, within(0.03));
        assertThat(report.at("/histograms/rtt/max").asDouble()).isCloseTo(50.02, within(0.03));
        // Of 200 numbers below 1,000, the mean has a standard error of 20.
        assertThat(report.at("/histograms/luck/mean").asDouble()).isCloseTo(500, within(80.0));
    }

    @ParameterizedTest
    @CsvSource({"c, udp, 0.64", "c, tcp, 1", "echo.py, udp, 0.64", "jvm, udp, 0.64", "mono, udp, 0.64"})
    void lossMatchesTheSetting(String language, String transport, double answered) throws IOException {
        JsonNode report = NativeGame.in(folder, language)
                .run("programs.settings.transport=" + transport, "duration=60s", "--loss=20%", "--json")
                .json();
        assertThat(report.path("repeatable").asBoolean(true)).isTrue();
        // 80% get there and 80% of those get back, with a standard error of 0.009. TCP loses none.
        assertThat(report.at("/counters/pongs/count").asDouble() / (60 * 50)).isCloseTo(answered, within(0.035));
    }

    @Test
    void everyWaitTakesItsTimeAndNoMore() throws IOException {
        NativeGame game = NativeGame.in(folder, "c").with("./echo, client", "./calls, client");
        game.build("cc -pthread calls.c -o calls");
        assertThat(game.run("--json")
                        .exits(0)
                        .json()
                        .at("/counters/pongs/count")
                        .asLong())
                .isEqualTo(4 * 50);
    }

    /** Two Godot clients would otherwise choose the same id. */
    @Test
    void addressesDifferBetweenPlayers() throws IOException {
        NativeGame game = NativeGame.in(folder, "echo.py").with("echo.py", "other.py");
        game.bench().write("other.py", "import random, runpy\nrandom.seed(id([]))\nrunpy.run_path('echo.py')\n");
        game.run("players=[{name: a}, {name: b}]").exits(0);
        assertThat(game.output()).containsPattern("player 1 +tick");
        assertThat(firstTicks(game, 1)).isNotEqualTo(firstTicks(game, 2));
    }

    private static String firstTicks(NativeGame game, int player) throws IOException {
        return game.output()
                .lines()
                .filter(line -> line.matches(".*player " + player + " +tick.*"))
                .map(line -> line.replaceAll(".*tick", ""))
                .limit(3)
                .toList()
                .toString();
    }

    @Test
    void chanceComesFromTheSeed() throws IOException {
        NativeGame game = NativeGame.in(folder, "echo.py");
        List<JsonNode> luck = Stream.of(1, 1, 2)
                .map(seed -> game.run("seed=" + seed, "--json").json().at("/histograms/luck"))
                .toList();
        assertThat(luck.get(0)).isEqualTo(luck.get(1)).isNotEqualTo(luck.get(2));
    }

    @Test
    void aProgramThatTakesChanceFromElsewhereIsNotRepeatable() throws IOException {
        NativeGame game = NativeGame.in(folder, "echo.py");
        game.bench()
                .write("other.py", "import os, random, runpy\nrandom.seed(os.getpid())\nrunpy.run_path('echo.py')\n");
        JsonNode report =
                game.with("echo.py", "other.py").run("--json").exits(0).json();
        assertThat(report.path("repeatable").asBoolean(true)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"virtual", "real"})
    void socketsBehaveAsLinuxsDo(String clock) throws IOException {
        NativeGame game = NativeGame.in(folder, "sockets.py");
        game.run(
                        "programs.clock=" + clock,
                        "programs.server.ready=listening",
                        "programs.client.ready=checked",
                        "duration=200ms",
                        "--latency=4ms")
                .exits(0);
        assertThat(game.output()).contains("checked");
    }

    @Test
    void runsShareAFixedPortAndStartFromAScript() throws IOException {
        NativeGame game = NativeGame.in(folder, "c");
        game.bench().write("start.sh", "export FIXED_PORT=$(echo 7777 | cat)\nexec ./echo \"$@\"\n");
        JsonNode report = game.with("./echo, server", "sh, start.sh, server")
                .with("./echo", "bash, start.sh")
                .run("programs.server.port=7777", "runs=4", "--json")
                .exits(0)
                .json();
        assertThat(report.at("/counters/pongs/count").asLong()).isEqualTo(4 * 4 * 50);
    }

    @Test
    void aCrashIsDatedExactly() throws IOException {
        // It aborts 2s after its start. Play begins 1s after the first answer, which takes 190ms.
        String summary = NativeGame.in(folder, "c")
                .run("programs.settings.style=crash", "--latency=190ms")
                .exits(1)
                .out();
        assertThat(flat(summary)).contains("keeps_running", "status 134", "0.810s");
    }

    @ParameterizedTest
    @CsvSource({"udp, busy", "udp, epoll", "tcp, threads"})
    void theLookaheadChangesNoResult(String transport, String style) throws IOException {
        Source source = Scenarios.find(
                        List.of(NativeGame.in(folder, "c").scenario().toString()))
                .get(0);
        Stream<String> settings = Stream.of(
                "duration=2s",
                "programs.settings={transport: " + transport + ", style: " + style + "}",
                "network={latency: 150ms, jitter: 3ms, loss: 5%, duplicate: 3%, reorder: 3%}",
                "players=[{name: fast, clock: 3000ppm}, {name: slow, clock: -7000ppm}]",
                "timeline=[{at: 300ms, for: 130ms, event: freeze, player: 1}, {at: 1s, for: 270ms, event: server_freeze}]");
        Scenario scenario = Scenarios.load(
                        source, settings.map(SettingOverride::set).toList())
                .scenario();
        RunMonitor far = play(scenario, 100 * Nanos.MILLI);
        RunMonitor near = play(scenario, 777_777);
        assertThat(far.story(far.results()).toString()).contains("pong");
        assertThat(near.story(near.results())).usingRecursiveComparison().isEqualTo(far.story(far.results()));
        assertThat(near.results()).usingRecursiveComparison().isEqualTo(far.results());
    }

    private static RunMonitor play(Scenario scenario, long lookahead) {
        VirtualClock clock = new VirtualClock(new NativePreload(), new NativePreload(), lookahead);
        return clock.play(((ProgramRuns) scenario.model()).programs(), scenario, 2, nanos -> {});
    }
}
