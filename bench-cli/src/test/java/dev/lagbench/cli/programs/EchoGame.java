package dev.lagbench.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The programs of echo.mjs, in a folder of their own. */
record EchoGame(Bench bench) {
    private static final String SCENARIO = """
            runs: 1
            duration: 1s
            network: { latency: 40ms }
            programs:
              clock: real
              server: { command: [node, echo.mjs, server, $TRANSPORT] }
              client: { command: [node, echo.mjs, client, $TRANSPORT, "${PLAYER}st", $OTHER], env: { MORE: run $RUN } }
              settings: { transport: udp, fault: none }
              watch:
                pongs: { match: ^pong, better: higher }
                gaps: { match: ^gap, of: pongs }
                rtt: { match: 'pong \\d+ (\\S+)', unit: ms }
            """;

    static EchoGame in(Path folder) throws IOException {
        Files.copy(Path.of("src/test/resources/programs/echo.mjs"), folder.resolve("echo.mjs"));
        Bench bench = new Bench(folder);
        bench.write("s.yaml", SCENARIO);
        return new EchoGame(bench);
    }

    Path scenario() {
        return bench.folder().resolve("s.yaml");
    }

    /** Each setting is a {@code KEY=VALUE}, or an option if it starts with a dash. */
    Bench.Outcome run(String... settings) {
        return bench.play(Stream.concat(
                        Stream.of("run", scenario()),
                        Stream.of(settings).map(each -> each.startsWith("-") ? each : "--set=" + each))
                .toArray());
    }

    /** The process id and the scratch folder of everything that has started. */
    List<String[]> started() throws IOException {
        Path list = bench.folder().resolve("started.txt");
        return Files.exists(list)
                ? Files.readAllLines(list).stream()
                        .map(line -> line.split(" ", 2))
                        .toList()
                : List.of();
    }

    /** A process that has died stays listed until its parent collects it, and then has no command. */
    static boolean running(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    void assertNothingIsLeft() throws IOException {
        for (String[] each : started()) {
            assertThat(running(each[0])).as("process %s", each[0]).isFalse();
            assertThat(Path.of(each[1])).doesNotExist();
        }
    }

    static String flat(String text) {
        return text.replaceAll("\\s+", " ");
    }
}
