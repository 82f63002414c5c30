package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example on the npm package rollback-netcode, with what its README finds, and the one in the docs. */
class NetcodeExamplesTest {
    private static final Path EXAMPLE = Path.of("../examples/rollback-netcode");

    @TempDir
    Path folder;

    private Bench.Outcome play(Object... options) {
        assumeTrue(Files.exists(EXAMPLE.resolve("node_modules")), "needs `npm ci` in examples/rollback-netcode");
        return new Bench(folder)
                .play(Stream.concat(Stream.of("run", EXAMPLE.resolve("scenario.yaml")), Stream.of(options))
                        .toArray());
    }

    @Test
    void theLibraryPassesOnItsScenario() {
        Bench.Outcome outcome = play();

        assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
    }

    /** It sends each input three times, at 60Hz, and waits once it is 60 frames ahead. */
    @ParameterizedTest
    @CsvSource({
        "33ms, outage, 1, 0, PASS",
        "50ms, outage, 1, 1, was ever confirmed",
        "800ms, stall, 2, 0, PASS",
        "2s, stall, 2, 1, differs from another peer"
    })
    void theLibraryBreaksPastItsLimits(String length, String event, int player, int status, String says) {
        String timeline = "timeline=[{at: 2s, for: %s, event: %s, player: %d}]".formatted(length, event, player);
        Bench.Outcome outcome = play("--loss=0", "--jitter=0", "--runs=1", "--duration=5s", "--set", timeline);

        assertThat(outcome.status()).as(outcome.out() + outcome.err()).isEqualTo(status);
        assertThat(outcome.out()).contains(says);
    }

    @Test
    void withoutThePackageItSaysWhatToRun() throws IOException {
        Files.copy(EXAMPLE.resolve("main.mjs"), folder.resolve("main.mjs"));
        Path scenario = Files.copy(EXAMPLE.resolve("scenario.yaml"), folder.resolve("scenario.yaml"));
        Bench.Outcome outcome = new Bench(folder).play("run", scenario);

        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.err()).contains("Run `npm ci`");
    }

    @Test
    void theNetcodeInTheDocsMeasuresTheRoundTrip() throws IOException {
        Matcher code =
                Pattern.compile("(?s)```js\n(.*?)```").matcher(Files.readString(Path.of("../docs/your-netcode.md")));
        assertThat(code.find()).isTrue();
        Bench bench = new Bench(folder);
        bench.write("ping.mjs", code.group(1));
        Path scenario = bench.write("ping.yaml", """
                duration: 2s
                runs: 1
                network: { latency: 80ms }
                netcode: { command: [node, ping.mjs] }
                game: walker
                expect: [ rtt.count == 40, rtt.min > 79ms, rtt.max < 81ms ]
                """);
        Bench.Outcome outcome = bench.play("run", scenario);

        assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
        assertThat(outcome.out()).doesNotContain("null");
    }
}
