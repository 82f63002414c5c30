package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Launched;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's JavaScript or Python that ends its process, or never returns. What is planted stands on line 2. */
@Timeout(120)
class RunawayChildTest {
    private static final String JAVASCRIPT = """
            import { serveGame, serveNetcode } from "lagbench";
            function planted(node) { %s }
            if (process.argv[2] === "game") serveGame({ name: "x", create: () => ({ step: planted }) });
            else serveNetcode({ name: "x", peer: (node) => ({ onTick: () => planted(node), onMessage: () => planted(node) }) });
            """;

    private static final String PYTHON = """
            import lagbench, os, subprocess, sys, time
            def planted(node, *more): %s
            def spin():
                while True: pass
            class Peer(lagbench.End):
                def __init__(self, node): self.on_tick = self.on_message = lambda *_: planted(node)
            if sys.argv[1] == "game": lagbench.serve_game("x", lambda settings, declare: lagbench.Game(planted))
            else: lagbench.serve_netcode("x", peer=Peer)
            """;

    private Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    private Path scenario(String executable, String role, String planted) throws IOException {
        Programs.need(executable);
        String file = executable.equals("node") ? "main.mjs" : "main.py";
        bench.write(file, (executable.equals("node") ? JAVASCRIPT : PYTHON).formatted(planted));
        return bench.write(
                "s.yaml",
                "runs: 1\nduration: 1s\nnetwork: { latency: 0ms }\n%s%s: { command: [%s, %s, %s] }"
                        .formatted(role.equals("game") ? "" : "game: walker\n", role, executable, file, role));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node    | game    | process.exit(0)                      | exited with status 0
            node    | netcode | process.exit(0)                      | exited with status 0
            python3 | game    | sys.exit(0)                          | exited with status 0
            python3 | netcode | os._exit(0)                          | exited with status 0
            node    | netcode | node.after(0, () => planted(node))   | keeps the clock from moving
            node    | netcode | node.send("", { to: 1 - node.player }) | keeps the clock from moving
            python3 | netcode | node.after(0, lambda: planted(node)) | keeps the clock from moving
            node    | netcode | for (;;) node.readControls()         | calls in answer to one 'tick'
            python3 | netcode | [node.read_controls() for _ in iter(int, 1)] | calls in answer to one 'tick'
            """)
    void thePlaceIsNamed(String executable, String role, String planted, String what) throws IOException {
        assertThat(bench.play("run", scenario(executable, role, planted))
                        .exits(3)
                        .err())
                .contains(what)
                .containsPattern("planted .*main\\.(mjs|py):2");
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource({"node, game, for (;;) {}", "python3, netcode, spin()", "python3, game, time.sleep(999)"})
    void aHangIsPlaced(String executable, String role, String planted) throws IOException, InterruptedException {
        scenario(executable, role, planted);
        assertThat(Launched.call(bench.folder(), 3, "run", "s.yaml").exits(3).err())
                .contains("hung for 3s")
                .containsPattern("planted .*main\\.(mjs|py):2");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDetachedProcessThatHoldsTheOutputCannotHangTheBench() throws IOException, InterruptedException {
        // The detached process ends with its input, which is the bench's pipe.
        bench.write(
                "main.sh",
                "exec 3<&0\nread -r hello\nsetsid sh -c 'echo >ready; exec cat 4>&1 >/dev/null' <&3 &\n"
                        + "until [ -f ready ]; do :; done\n");
        bench.write("s.yaml", "game: { command: [sh, main.sh] }");
        assertThat(Launched.call(bench.folder(), 60, "run", "s.yaml").exits(3).err())
                .contains("exited with status 0");
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(
            strings = {
                "node, main.mjs, game",
                "python3, main.py, game",
                "sh, -c, 'node main.mjs game; true'",
                // This puts the game in a process group of its own.
                "sh, -c, 'timeout 999 python3 main.py game; true'"
            })
    void aLoopingChildDiesWithABenchThatIsKilled(String command) throws IOException, InterruptedException {
        scenario("node", "game", "console.error('looping'); for (;;) {}");
        scenario("python3", "game", "print('looping', flush=True); spin()");
        bench.write("s.yaml", "runs: 1\ngame: { command: [" + command + "] }");
        Process process = Launched.command(bench.folder(), 999, "run", "s.yaml").start();
        List<ProcessHandle> started = List.of();
        try {
            assertThat(process.errorReader().lines().anyMatch("looping"::equals))
                    .isTrue();
            started = process.descendants().toList();
            assertThat(started).isNotEmpty();
            process.toHandle().destroyForcibly();
            assertThat(process.waitFor()).isEqualTo(128 + 9);
            for (ProcessHandle each : started) {
                // A process that has ended has no command, even if nobody has collected it.
                while (each.info().command().isPresent()
                        && !Thread.currentThread().isInterrupted()) {
                    Thread.yield();
                }
                assertThat(each.info().command()).isEmpty();
            }
        } finally {
            process.destroyForcibly();
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
