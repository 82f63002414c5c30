package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The controls that come with a tick save a call, and must read as the call would. */
class ChildControlsTest {
    private static final String JAVASCRIPT = """
            import { serveNetcode } from "lagbench";
            await serveNetcode({
              name: "x", reports: [], counters: [{ name: "jumps" }],
              server: () => ({}),
              client(node) {
                let ticks = 0;
                return { onTick() {
                  for (let i = ++ticks %% %d ? 0 : 2; i > 0; i--) if (node.readControls().inputs.jump) node.count("jumps");
                } };
              },
            });
            """;

    private static final String PYTHON = """
            import lagbench
            class Client(lagbench.End):
                def __init__(self, node): self.node, self.ticks = node, 0
                def on_tick(self):
                    self.ticks += 1
                    for _ in range(0 if self.ticks %% %d else 2):
                        if self.node.read_controls()["inputs"]["jump"]: self.node.count("jumps")
            lagbench.serve_netcode("x", server=lambda node: lagbench.End(), client=Client, counters=[{"name": "jumps"}])
            """;

    @ParameterizedTest
    @CsvSource({"node, 1", "node, 7", "python3, 1", "python3, 7"})
    void anEdgePressIsInOneReadingHoweverOftenNetcodeReads(String program, int everyTicks, @TempDir Path folder)
            throws IOException {
        Programs.need(program);
        Bench bench = new Bench(folder);
        Path main = program.equals("node")
                ? bench.write("main.mjs", JAVASCRIPT.formatted(everyTicks))
                : bench.write("main.py", PYTHON.formatted(everyTicks));
        Path scenario = bench.write("s.yaml", """
                runs: 1
                duration: 2s
                netcode: { command: [%s, %s] }
                players: [ { script: [ { press: jump, at: 0.5s }, { press: jump, at: 1s } ] } ]
                expect: [ jumps == 2 ]
                """.formatted(program, main.getFileName()));

        assertThat(bench.play("run", scenario).out()).containsPattern("jumps == 2 +2 ");
    }
}
