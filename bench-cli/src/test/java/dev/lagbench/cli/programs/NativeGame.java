package dev.lagbench.cli.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The programs for the native preload, in a folder of their own. A client sends 50 messages a second. */
record NativeGame(Bench bench) {
    private static final String SCENARIO = """
            runs: 1
            duration: 4s
            network: { latency: 50ms }
            programs:
              server: { command: [PROGRAM, server, $TRANSPORT, $STYLE], env: { LD_PRELOAD: "SANITIZER" } }
              client: { command: [PROGRAM, client, $TRANSPORT, $STYLE], env: { LD_PRELOAD: "SANITIZER" } }
              settings: { transport: udp, style: poll }
              watch:
                ticks: { match: ^tick, better: higher }
                luck: { match: '^tick (\\d+)', unit: ms }
                pongs: { match: ^pong, better: higher }
                rtt: { match: '^pong (\\S+)', unit: ms }
            """;

    /** Skips the test where the language is not installed. */
    static NativeGame in(Path folder, String language) throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux") && installed("cc"));
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/programs/native"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        NativeGame game = new NativeGame(new Bench(folder));
        // .ci/native sets it, since ASan has to be loaded before the C library.
        String sanitizer = System.getenv().getOrDefault("LAGBENCH_TEST_SANITIZER", "");
        game.bench.write("s.yaml", SCENARIO.replace("SANITIZER", sanitizer).replace("PROGRAM", game.prepare(language)));
        return game;
    }

    private String prepare(String language) throws IOException {
        switch (language) {
            case "c" -> {
                build("cc -O2 -D_FORTIFY_SOURCE=2 -pthread echo.c -o echo");
                return "./echo";
            }
            case "jvm" -> {
                build("javac Echo.java");
                return "java, -cp, ., Echo";
            }
            case "mono" -> {
                assumeTrue(installed("mono"));
                build("mcs Echo.cs");
                return "mono, Echo.exe";
            }
            default -> {
                assumeTrue(installed("python3"));
                return "python3, " + language;
            }
        }
    }

    static boolean installed(String tool) {
        return Stream.of(System.getenv("PATH").split(":")).anyMatch(place -> Files.isExecutable(Path.of(place, tool)));
    }

    void build(String command) throws IOException {
        String[] words = command.split(" ");
        assumeTrue(installed(words[0]));
        Process tool = new ProcessBuilder(words)
                .directory(bench.folder().toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(tool.getInputStream().readAllBytes(), UTF_8);
        assertThat(tool.onExit().join().exitValue()).as(said).isZero();
    }

    /** A command given with {@code --set} would start in the working folder. */
    NativeGame with(String text, String replacement) throws IOException {
        bench.write("s.yaml", Files.readString(scenario()).replace(text, replacement));
        return this;
    }

    Path scenario() {
        return bench.folder().resolve("s.yaml");
    }

    Bench.Outcome run(String... settings) {
        return new EchoGame(bench).run(settings);
    }

    /** What the programs printed in the last run, with its times. */
    String output() throws IOException {
        return Files.readString(bench.results().resolve("s/output.log"));
    }
}
