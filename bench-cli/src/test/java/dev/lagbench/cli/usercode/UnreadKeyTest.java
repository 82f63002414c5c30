package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same netcode twice in each language: once it reads a key, and once it has the key but uses a constant. */
class UnreadKeyTest {
    private static final Path PROGRAMS = Path.of("../scenarios/src/test/resources/netcode");
    private static final String DRIFTING = """
            runs: 2
            duration: 4s
            game: { name: walker, drift: 1% }
            network: { latency: 100ms }
            players: [ { script: [ { move: forward } ] } ]
            expect: [ "corrections.per_minute < 5000" ]
            """;

    @TempDir
    Path folder;

    private static String replaced(String text, String old, String replacement) {
        assertThat(text).contains(old);
        return text.replace(old, replacement);
    }

    private Path javaScript(Bench bench, boolean reads) throws IOException {
        Programs.need("node");
        String program = Files.readString(PROGRAMS.resolve("replay.mjs"));
        String constant =
                "Math.hypot(...compared.actual.position.map((x, i) => x - compared.predicted.position[i])) < 0.05";
        bench.write(
                "n.mjs",
                reads ? program : replaced(program, "node.agree(compared.predicted, compared.actual)", constant));
        return bench.write("s.yaml", DRIFTING + "netcode: { command: [ node, n.mjs ] }");
    }

    private Path java(Bench bench, boolean reads) throws IOException {
        String setting = "Setting.of(\"tolerance\", Tolerance.block(rules), \"\")";
        String program = replaced(
                Files.readString(Programs.EXAMPLES.resolve("java-netcode/Resend.java")),
                "Block.of(WINDOW)",
                "Block.of(WINDOW, " + setting + ")");
        bench.write("Resend.java", reads ? replaced(program, "Values.NONE", "settings.get(" + setting + ")") : program);
        return bench.write("s.yaml", DRIFTING + "netcode: { source: Resend.java }");
    }

    private Path python(Bench bench, boolean reads) throws IOException {
        Programs.need("python3");
        String program = Files.readString(PROGRAMS.resolve("intent.py"));
        bench.write("n.py", reads ? program : replaced(program, "node.settings[\"timeout\"]", "0.2"));
        return bench.write("s.yaml", """
                runs: 2
                duration: 4s
                network: { latency: 300ms }
                netcode: { command: [ python3, n.py ], timeout: 200ms }
                players: [ { script: [ { press: blink, at: 1s } ] } ]
                expect: [ "timeouts.per_minute < 5000" ]
                """);
    }

    @ParameterizedTest
    @CsvSource({
        "js, true, netcode.tolerance.position, 6cm, 50cm",
        "js, false, netcode.tolerance.position, 6cm, 50cm",
        "java, true, netcode.tolerance.position, 6cm, 50cm",
        "java, false, netcode.tolerance.position, 6cm, 50cm",
        "python, true, netcode.timeout, 100ms, 500ms",
        "python, false, netcode.timeout, 100ms, 500ms"
    })
    void onlyAKeyThatIsReadIsRecommendedOrTuned(String language, boolean reads, String key, String low, String high)
            throws IOException {
        Bench bench = new Bench(folder);
        Path scenario = switch (language) {
            case "js" -> javaScript(bench, reads);
            case "java" -> java(bench, reads);
            default -> python(bench, reads);
        };

        String explained = Bench.call("explain", scenario, "--run", 1).exits(0).out();
        assertThat(explained).contains("correction");
        assertThat(explained.contains(key + "=")).as(explained).isEqualTo(reads);

        bench.play("run", scenario).exits(0);
        assertThat(Files.readString(bench.results().resolve("s/report.html")).contains(key + "="))
                .isEqualTo(reads);

        String compared = bench.play("compare", scenario, "--vary", key + "=" + low + "," + high)
                .out();
        assertThat(compared.contains(key + " changed nothing")).as(compared).isEqualTo(!reads);

        Bench.Outcome tuned = bench.play(
                        "tune", scenario, "--lowest", key + "=" + low + ".." + high, "--max-runs", 4, "--json")
                .exits(reads ? 0 : 1);
        assertThat(tuned.json().path("reason").asString("")).isEqualTo(reads ? "" : "changed_nothing");
    }
}
