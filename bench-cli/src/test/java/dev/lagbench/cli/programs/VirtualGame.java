package dev.lagbench.cli.programs;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The programs of pinger.mjs on the virtual clock, in a folder of their own. */
record VirtualGame(Bench bench) {
    private static final String SCENARIO = """
            runs: 1
            duration: 2s
            network: { latency: 40ms }
            programs:
              server: { command: [node, pinger.mjs, server] }
              client: { command: [node, pinger.mjs, client] }
              settings: { transport: udp, extra: none, other: 0 }
              watch:
                ticks: { match: ^tick, better: higher }
                pongs: { match: ^pong, better: higher }
                checks: { match: ^checked, better: higher }
                out_of_turn: ^out of turn
                tick_gap: { match: '^tick after (\\S+)', unit: ms }
                rtt: { match: '^pong after (\\S+)', unit: ms }
            """;

    static VirtualGame in(Path folder) throws IOException {
        for (String name : List.of("pinger.mjs", "extras.mjs")) {
            Files.copy(Path.of("src/test/resources/programs", name), folder.resolve(name));
        }
        Bench bench = new Bench(folder);
        bench.write("s.yaml", SCENARIO);
        return new VirtualGame(bench);
    }

    Path scenario() {
        return bench.folder().resolve("s.yaml");
    }

    Bench.Outcome run(String... settings) {
        return new EchoGame(bench).run(settings);
    }

    JsonNode report(String... settings) {
        return run(Stream.concat(Stream.of(settings), Stream.of("--json")).toArray(String[]::new))
                .exits(0)
                .json();
    }

    /** What the programs printed in the worst run. */
    String output() throws IOException {
        return Files.readString(bench.results().resolve("s/output.log"));
    }
}
