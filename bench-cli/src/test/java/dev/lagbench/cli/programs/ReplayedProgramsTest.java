package dev.lagbench.cli.programs;

import static dev.lagbench.cli.programs.EchoGame.flat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the bench can do with programs because the virtual clock plays a run the same way twice. */
class ReplayedProgramsTest {
    private static final String VIRTUAL = "--set=programs.clock=virtual";

    private EchoGame game;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        game = EchoGame.in(folder);
    }

    /** The client dies of a gap of over 10 pings. They are 20ms apart, so that takes an outage of over 200ms. */
    @Test
    void aHuntFindsTheOutageThatCrashesAProgram() {
        Bench.Outcome hunt = game.bench()
                .play(
                        "hunt",
                        game.scenario(),
                        VIRTUAL,
                        "--set=programs.settings.fault=client_fragile",
                        "--set=hunt={outage: 100ms..400ms, faults: 1}",
                        "--trials=20")
                .exits(1);
        assertThat(flat(hunt.out())).contains("keeps_running").containsPattern("fails at 2[012]\\dms");
        Bench.Outcome again = Bench.call("explain", game.bench().results().resolve("s-hunt/hunt.yaml"))
                .exits(1);
        assertThat(again.out()).contains("gap too wide");
    }

    @Test
    void anUnchangedGamePassesTheGateAtOnceAndAWorseLinkFails() {
        String baseline = "--baseline=" + game.bench().folder().resolve("baseline");
        game.run(VIRTUAL, "runs=3", baseline, "--update-baseline", "--max-runs=3")
                .exits(0);
        assertThat(flat(game.run(VIRTUAL, "runs=3", baseline).exits(0).out()))
                .contains("exactly the baseline's results");
        assertThat(flat(game.run(VIRTUAL, "runs=3", baseline, "--latency=60ms")
                        .exits(1)
                        .out()))
                .contains("Worse rtt");
    }

    @Test
    void explainTestsACauseAndWritesWhatCrossedTheLink() throws IOException {
        Path file = game.bench().folder().resolve("run.pcap");
        String out = Bench.call(
                        "explain",
                        game.scenario(),
                        VIRTUAL,
                        "--set=timeline=[{at: 300ms, for: 100ms, event: outage}]",
                        "--without=timeline.1",
                        "--pcap",
                        file)
                .exits(0)
                .out();
        assertThat(out).contains("Without timeline.1, gaps went from 1 to 0");

        ByteBuffer pcap = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        assertThat(pcap.getInt(20)).as("the link type for raw IP").isEqualTo(101);
        int inPlay = 0;
        for (int at = 24; at < pcap.limit(); at += 16 + pcap.getInt(at + 8)) {
            assertThat(pcap.get(at + 16 + 9)).as("the protocol, UDP").isEqualTo((byte) 17);
            inPlay += pcap.getInt(at) == 86_400 ? 1 : 0;
        }
        assertThat(inPlay).as("50 pings and 50 answers in the second of play").isEqualTo(100);
    }

    @Test
    void explainGivesALongFreezeTheCauseThatTheReportCounts() {
        String out = Bench.call(
                        "explain",
                        game.scenario(),
                        VIRTUAL,
                        "--duration=6s",
                        "--set=timeline=[{at: 1s, for: 3s, event: freeze}]")
                .out();
        assertThat(out).contains("[downtime: frozen]", "It lasted 3s").doesNotContain("[downtime: silent]");
    }

    @Test
    void aFileThatIsNoCaptureIsLeftAlone() {
        Bench.call("explain", game.scenario(), VIRTUAL, "--pcap", game.scenario())
                .isRefused("was left alone");
    }
}
