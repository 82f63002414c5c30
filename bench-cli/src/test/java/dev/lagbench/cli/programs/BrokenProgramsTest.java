package dev.lagbench.cli.programs;

import static dev.lagbench.cli.programs.EchoGame.flat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Launched;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way for programs to go wrong gets a clear message, does not pass, and leaves nothing behind. */
class BrokenProgramsTest {
    private EchoGame game;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        game = EchoGame.in(folder);
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        game.assertNothingIsLeft();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            programs.server.command=[no-such-game]      | the server ('no-such-game') could not start
            programs.client.command=[sh, -c, 'exit 4']  | exited with status 4 before play began
            programs.settings.fault=server_deaf         | did not listen on port
            programs.settings.fault=client_dials_round  | and not to the server's own port
            programs.client.ready=never printed         | did not print its 'ready' line
            programs.settings.fault=client_floods       | printed more than the bench reads
            programs.settings.fault=client_misprints    | found 'NaN', which is not a number
            """)
    void programsThatCannotPlayEndTheCommand(String setting, String message) {
        Bench.Outcome outcome = game.run(setting, "programs.patience=2s").exits(3);
        assertThat(flat(outcome.err())).contains(message).doesNotContain("dev.lagbench");
    }

    @Test
    void aPatternThatBacktracksWithoutEndIsNamed() {
        assertThat(game.run("programs.settings.fault=client_repeats", "programs.watch.slow='^((a+)+)\\1b'")
                        .exits(3)
                        .err())
                .contains("the pattern of 'slow' takes too long");
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            assertThat(game.run("programs.server.port=" + taken.getLocalPort())
                            .exits(3)
                            .err())
                    .contains(taken.getLocalPort() + ", is in use");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "udp, server_crashes, keeps_running, boom",
        "tcp, client_crashes, keeps_running, boom",
        "udp, client_hangs, traffic_resumes, nothing from",
        "tcp, server_hangs, traffic_resumes, nothing from the server"
    })
    void aCrashOrAHangInPlayBreaksAnInvariant(String transport, String fault, String check, String message) {
        String out = game.run(
                        "programs.settings={fault: " + fault + ", transport: " + transport + "}",
                        "duration=2s",
                        "programs.patience=2s")
                .exits(1)
                .out();
        assertThat(flat(out)).contains("Broken " + check, message).doesNotContain("\u001b", "<U+000A>");
    }

    @Test
    void aClientThatPrintsNothingMeetsNoBound() {
        assertThat(flat(game.run("programs.settings.fault=client_mute", "expect=gaps == 0")
                        .exits(1)
                        .out()))
                .contains("it never printed 'pongs'");
    }

    @Test
    void aClientThatHangsUntilPlayEndsWasNotPlaying() {
        assertThat(flat(game.run("programs.settings.fault=client_pauses", "duration=3s", "expect=gaps == 0")
                        .exits(1)
                        .out()))
                .contains("the game did not play", ".silent");
    }

    @ParameterizedTest
    @CsvSource({
        "server_stubborn, the server did not end within 2s of SIGTERM",
        "client_binary, a client printed binary data"
    })
    void badMannersGetAWarning(String fault, String warning) {
        assertThat(flat(game.run("programs.settings.fault=" + fault).exits(0).out()))
                .contains(warning);
    }

    @Test
    void nothingOutlivesABenchThatIsKilled() throws IOException, InterruptedException {
        Process bench = Launched.command(
                        game.bench().folder(),
                        999,
                        "run",
                        "s.yaml",
                        "--duration",
                        "1h",
                        "--set",
                        "programs.settings.fault=client_stubborn")
                .start();
        while (bench.isAlive() && game.started().size() < 3) {
            Thread.onSpinWait();
        }
        // The reaper ends when it has done its work.
        List<ProcessHandle> children = bench.children().toList();
        bench.destroyForcibly().waitFor();
        assertThat(game.started()).hasSize(3);
        while (children.stream().anyMatch(child -> EchoGame.running(Long.toString(child.pid())))) {
            Thread.onSpinWait();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            programs.watch.bad='miss ('                 | is not a regular expression
            programs.watch.size={match: miss, unit: cm} | needs a group around the number
            programs.watch.gaps.of=shots                | 'of' has to name another watched counter
            programs.watch.downtime=down                | the bench measures this itself
            programs.watch.rtt.unit=cm                  | choose another name
            programs.settings.falut=x                   | did you mean 'fault'
            programs.client.command=[node, $PROT]       | did you mean $PORT
            programs.settings.port=1                    | $PORT already has a meaning
            programs.client.command=node echo.mjs       | a list of a program and its arguments
            netcode=tick                                | does not go with 'programs'
            network.transport=tcp                       | choose UDP or TCP themselves
            players.1.script=[]                         | the client program does the playing
            players.1.count=500                         | the limit is 128
            timeline=[{at: 0s, for: 1s, event: disconnect}] | use a long 'outage'
            expect=corrections == 0                     | add it to programs.watch
            """)
    void aBadScenarioStartsNothing(String setting, String message) throws IOException {
        game.run(setting).isRefused(message);
        assertThat(game.started()).isEmpty();
    }
}
