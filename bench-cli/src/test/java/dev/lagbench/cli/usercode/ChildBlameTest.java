package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Netcode in another language is told of its own mistakes, and of no others. */
@Timeout(120)
class ChildBlameTest {
    /** Takes line 2, which runs as the module loads, and the body of the client. */
    private static final String JAVASCRIPT = """
            import { serveNetcode, useVirtualTime } from "lagbench";
            %s
            await serveNetcode({
              name: "x", reports: ["snapshot"], reusable: true,
              server: (node) => ({ onTick() { node.send("state", { to: 0 }); } }),
              client(node) { %s },
            });
            """;

    private static final String PYTHON = """
            import lagbench
            class Client(lagbench.End):
                def __init__(self, node): self.node = node
                def on_tick(self):
                    self.node.send("ping")
                    self.node.read_controls()
            lagbench.serve_netcode("x", server=lambda node: lagbench.End(), client=Client)
            """;

    private static final String SCENARIO = "runs: 1\nduration: 2s\ngame: walker\nplayers: [ { count: 1 } ]\n";

    private Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        Programs.need("node");
        bench = new Bench(folder);
    }

    private Path javascript(String loading, String client) throws IOException {
        bench.write("main.mjs", JAVASCRIPT.formatted(loading, client));
        return bench.write("ci/s.yaml", SCENARIO + "netcode: { command: [node, main.mjs], folder: .. }");
    }

    private Path python() throws IOException {
        Programs.need("python3");
        bench.write("main.py", PYTHON);
        return bench.write("s.yaml", SCENARIO + "netcode: { command: [python3, main.py] }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            useVirtualTime(); setInterval(() => {}, 33);                      | setInterval was called outside any end
            useVirtualTime(); setTimeout(() => {}, 33).unref();               | setTimeout was called outside any end
            useVirtualTime(); setImmediate(() => {});                         | setImmediate was called outside any end
            useVirtualTime(); await new Promise((go) => setTimeout(go, 5));   | setTimeout was called outside any end
            setInterval(() => {}, 33); useVirtualTime();                      | setInterval set it
            """)
    void aTimerOutsideAnEndIsNamed(String loading, String what) throws IOException {
        assertThat(bench.play("run", javascript(loading, "return {};")).exits(3).err())
                .contains(what, "main.mjs:2");
    }

    @Test
    void anEndsTimerOnTheRealClockIsNamed() throws IOException {
        assertThat(bench.play("run", javascript("", "setInterval(() => {}, 33); return {};"))
                        .exits(3)
                        .err())
                .contains("useVirtualTime()", "main.mjs:6");
    }

    @Test
    void aTimerThatNothingWaitsForIsNoError() throws IOException {
        String loading = "setInterval(() => {}, 99).unref(); useVirtualTime(); clearTimeout(setTimeout(() => {}, 5));";
        bench.play("run", javascript(loading, "return {};")).exits(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "return { onTick() { node.send('ping'); node.readControls(); } };",
                "return { onMessage() { node.send('ack'); node.report('snapshot', { fresh: true }); } };"
            })
    void recordingARunInterruptsNoEvent(String client) throws IOException {
        bench.play("run", javascript("", client)).exits(0);
    }

    @Test
    void norInPython() throws IOException {
        bench.play("run", python()).exits(0);
    }

    @Test
    void aBacklogThatArrivesAtOnceIsNoLoop() throws IOException {
        // 60 ticks of 400 messages are held until the same instant.
        String client = "return { onTick() { for (let i = 0; i < 400; i++) node.send(''); } };";
        bench.play(
                        "run",
                        javascript("", client),
                        "--shard=1/1",
                        "--set=duration=1s",
                        "--set=timeline=[{at: 0s, for: 1s, event: stall}]")
                .exits(0);
    }

    @Test
    void aGameThatThrowsInACallLeavesNoChildWaitingForTheResult() throws IOException {
        Path scenario =
                javascript("", "return { onTick() { node.step(node.firstStates[0], node.readControls(), 1); } };");
        Path game = bench.write("Mine.java", """
                import dev.lagbench.game.*;
                public class Mine implements GameType {
                    public Game create(dev.lagbench.settings.Values settings, Declarations declare) {
                        return (me, controls, step) -> { throw new IllegalStateException("planted"); };
                    }
                }
                """);
        assertThat(bench.play("run", scenario, "--set", "game.source=" + game)
                        .exits(3)
                        .err())
                .contains("planted");
        bench.play("run", scenario).exits(0);
    }

    @Test
    void aHuntTriesOnlyWhatTheNetcodeHandles() throws IOException {
        for (Path scenario : new Path[] {javascript("", "return {};"), python()}) {
            assertThat(bench.play("hunt", scenario, "--trials", 12).exits(0).out())
                    .contains("stall")
                    .doesNotContain("disconnect");
            bench.play("hunt", scenario, "--set", "hunt.disconnect=1s").isRefused("does not handle a disconnect");
        }
    }

    @Test
    void aFindKeepsItsFolderAndPlays() throws IOException {
        Path scenario = javascript(
                "",
                "let last; return { onMessage() { node.buffer('gap', Math.round(node.now - (last ?? node.now)), 300);"
                        + " last = node.now; } };");
        bench.play("hunt", scenario, "--trials", 30, "--set", "hunt.stall=1s").exits(1);
        Path find = bench.results().resolve("s-hunt/hunt.yaml");
        assertThat(Files.readString(find)).contains("folder: ../..");
        assertThat(bench.play("run", find).exits(1).out()).contains("bounded_buffers");
    }
}
