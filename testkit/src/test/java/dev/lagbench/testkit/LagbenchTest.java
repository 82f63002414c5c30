package dev.lagbench.testkit;

import static dev.lagbench.testkit.Lagbench.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LagbenchTest {
    /** 3 runs of 5 presses, each of which times out in the outage. */
    private static final Setup CUT_OFF = Lagbench.yaml("""
            duration: 10s
            netcode: { model: intent, timeout: 1s }
            players: [ { script: [ { press: dash, at: 0.5s, every: 2s } ] } ]
            timeline: [ { at: 0s, for: 10s, event: outage } ]
            """).runs(3);

    static final class Statue implements GameType {
        @Override
        public Game create(Values settings, Declarations declare) {
            return (me, controls, step) -> {};
        }
    }

    @Test
    void givesAndJudgesValues() {
        Outcome outcome = CUT_OFF.run();
        assertThat(outcome.value("timeouts.per_run")).isEqualTo(5);
        assertThat(outcome).passes().meets("timeouts == 15").has("timeouts.rate", rate -> rate.isEqualTo(1));
    }

    @Test
    void aFailureExplainsItselfAndSaysHowToRepeatIt() {
        assertThatThrownBy(() ->
                        assertThat(CUT_OFF.expect("timeouts.rate < 5%").run()).passes())
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "timeouts.rate < 5%",
                        "request_lost",
                        "the request was lost in an outage",
                        "bench explain scenario.yaml --run 1 --set runs=3");
    }

    @Test
    void eachAssertionCanFail() {
        OutcomeAssert outcome = assertThat(CUT_OFF.run());
        assertThatThrownBy(() -> outcome.meets("timeouts == 14")).hasMessageContaining("bench explain");
        assertThatThrownBy(() -> outcome.has("timeouts", it -> it.isZero()))
                .hasMessageContainingAll("15.0", "bench explain");
        assertThatThrownBy(() -> outcome.meets("commands.refused.rate < 0.1%")).hasMessageContaining("did not play");
        outcome.meets("commands.refused.rate < 0.1%", "downtime.rate > 50%");
        assertThatThrownBy(() -> outcome.proves("commands.refused.rate < 0.1%", "downtime.rate > 50%"))
                .hasMessageContaining("Expected proof");
        assertThatThrownBy(() -> outcome.meets("timeout < 1")).hasMessageContaining("did you mean 'timeouts'");
    }

    @Test
    void playsAClassOfTheTest() {
        Outcome outcome = Lagbench.scenario()
                .game(Statue.class)
                .set("duration", "2s")
                .runs(1)
                .run();
        assertThat(outcome).meets("inputs == 120", "corrections == 0");
        assertThat(outcome.toString()).contains("LagbenchTest$Statue");
    }

    @Test
    void aFolderBecomesTests(@TempDir Path folder) throws Throwable {
        write(folder.resolve("a.yaml"), "inputs == 60");
        write(folder.resolve("b.yaml"), "inputs == 61");
        List<DynamicTest> tests = Lagbench.tests(folder).toList();
        assertThat(tests).hasSize(2);
        tests.get(0).getExecutable().execute();
        assertThatThrownBy(tests.get(1).getExecutable()::execute).hasMessageContainingAll("inputs == 61", "b.yaml");
    }

    private static void write(Path file, String rule) throws IOException {
        Files.writeString(file, "duration: 1s\nruns: 1\nexpect: [ " + rule + " ]\n");
    }
}
