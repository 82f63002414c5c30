package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spoils one reply of a netcode in another language. {@code -Dseeds=N} sets the rounds. */
class NetcodeRepliesTest {
    private static final Path NETCODES =
            Path.of("../scenarios/src/test/resources/netcode").toAbsolutePath();

    @ParameterizedTest
    @CsvSource({
        "intent.py, hello, press: dash",
        "intent.py, press, press: dash",
        "intent.py, timer, press: dash",
        "ticks.py, tick, press: dash",
        "ticks.py, message, press: dash",
        "lockstep.py, start, move: wander",
        "lockstep.py, tick, move: wander"
    })
    void aSpoiledReplyGivesAResultOrAMessage(String netcode, String type, String action, @TempDir Path folder)
            throws IOException {
        Programs.need("python3");
        Bench bench = new Bench(folder);
        int refused = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", 3); seed++) {
            // Only intent.py has timers, which a round trip of 600ms runs out.
            Path scenario = bench.write("spoiled.yaml", """
                    duration: 1s
                    runs: 1
                    network: { latency: %s }
                    netcode: { command: [python3, '%s', '%s', %s, %d] }
                    players: [ { count: 2, script: [ { %s, every: 200ms } ] } ]
                    """.formatted(
                            type.equals("timer") ? "600ms" : "100ms",
                            Programs.FOLDER.resolve("mangle.py"),
                            NETCODES.resolve(netcode),
                            type,
                            seed,
                            action));
            Bench.Outcome outcome = bench.play("run", scenario);
            assertThat(outcome.err())
                    .as("seed %d", seed)
                    .doesNotContain("\tat ", "Exception", "Traceback", "hung", "\u001b");
            assertThat(outcome.status() < 2 ? outcome.out() : outcome.err()).isNotBlank();
            refused += outcome.status() == 3 ? 1 : 0;
        }
        assertThat(refused).isPositive();
    }
}
