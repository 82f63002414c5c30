package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.exec.Runner;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.results.Results;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small netcodes in JavaScript and Python, held to arithmetic and to the built-in models. */
class ChildNetcodeTest {
    private static final String PRESSING = """
            duration: 4s
            runs: 1
            network: { latency: 100ms }
            players: [ { script: [ { press: dash, at: 100ms, every: 1s } ] } ]
            """;

    private static final String PEERS = "duration: 2s\nruns: 1\nnetwork: { latency: 80ms }\n";

    /** Adds the netcode in a file of this test, with any arguments. */
    private static Scenario scenario(String yaml, String program, String... settings) {
        String command = (program.contains(".py") ? "python3, " : "node, ") + "src/test/resources/netcode/" + program;
        return Scenarios.parse(yaml + "netcode: { command: [" + command + "] }\n", settings)
                .scenario();
    }

    private static Results results(Scenario scenario, int threads) {
        return new Runner(scenario).playAll(threads, nanos -> {});
    }

    @Test
    void aCopyOfReplayCountsWhatTheBuiltInOneDoes() {
        String yaml = """
                duration: 5s
                runs: 1
                network: { latency: 100ms, up: { loss: 30% } }
                players: [ { count: 2, script: [ { move: wander }, { press: dash, every: 700ms }, { press: blink, when: ready } ] } ]
                timeline: [ { at: 2s, event: knockback } ]
                """;
        Played child = Played.play(scenario(yaml, "replay.mjs", "netcode.redundancy=2"));
        Played java = Played.play(yaml, "netcode.redundancy=2");

        assertThat(java.parts("corrections")).containsKeys("input_lost", "server_event");
        assertThat(child.parts("corrections")).isEqualTo(java.parts("corrections"));
        for (String counter : List.of("commands", "commands.accepted", "rollbacks", "inputs", "inputs.lost", "snaps")) {
            assertThat(child.count(counter)).as(counter).isEqualTo(java.count(counter));
        }
        for (String histogram : List.of("correction_size", "replay_depth", "confirm_time", "input_delay", "error")) {
            assertThat(child.mean(histogram)).as(histogram).isEqualTo(java.mean(histogram));
        }
        assertThat(child.count("bytes.up")).isEqualTo((28 + 10) * child.count("packets.up"));
        assertThat(child.count("skipped")).isCloseTo(child.count("inputs.lost"), within(4L));
        assertThat(child.min("unconfirmed")).isGreaterThanOrEqualTo(6);
    }

    @Test
    void aPressThatRanLateIsBlamedOnItsInput() {
        Played played = Played.play(scenario(PRESSING, "replay.mjs", "netcode.late_jump=300"));

        assertThat(played.parts("corrections")).containsExactly(entry("input_late", 1L));
    }

    @Test
    void sharedTicksGiveLeadAndTheReportsOfPressesAreCounted() {
        Played played = Played.play(scenario(PRESSING, "ticks.py", "network.latency=90ms"));

        // A trip is 2.7 ticks, so the server has passed the input of three ticks ago, and is part of a tick on.
        assertThat(played.mean("lead")).isBetween(1.99, 3.01);
        assertThat(played.count("timeouts")).isEqualTo(2);
        assertThat(played.count("rollbacks.clobbered")).isEqualTo(2);
        assertThat(played.mean("command_lateness")).isCloseTo(3, within(0.01));
    }

    @Test
    void anEndCanHurryAndFindItsHistoryFull() {
        Played played = Played.play(scenario(PRESSING, "ticks.py", "netcode.hurry=0.25", "netcode.full=true"));

        assertThat(played.count("inputs")).isCloseTo(4 * 75, within(1L));
        assertThat(played.count("inputs.history_full")).isCloseTo(75, within(1L));
    }

    @Test
    void aServerCanAnswerAtOnce() {
        Played played = Played.play(scenario(PRESSING, "intent.py"));

        assertThat(played.count("commands.accepted")).isEqualTo(4);
        assertThat(played.mean("rtt")).isCloseTo(100, within(0.1));
        assertThat(played.count("bytes.down")).isEqualTo(4 * (28 + 4));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "network: { up: { loss: 100% } }|request_lost",
                "network: { down: { loss: 100% } }|ack_lost",
                "network: { latency: 1.2s }|request_late",
                "network: { latency: 600ms }|ack_late",
                "event: lock|locked",
                "event: disconnect|no_session"
            })
    void aTimeoutGetsItsCause(String fault, String cause) {
        Played played =
                Played.play(scenario(PRESSING + "timeline: [ { at: 1s, for: 1s, " + fault + " } ]\n", "intent.py"));

        assertThat(played.parts("timeouts")).containsExactly(entry(cause, 1L));
        assertThat(played.parts("corrections")).containsExactly(entry("timeout", 1L));
        assertThat(played.max("rollback_delay")).isCloseTo(500, within(0.5));
        assertThat(played.max("correction_size")).isCloseTo(5, within(0.01));
    }

    @Test
    void aRequestThatIsAppliedTwiceIsCounted() {
        Played played = Played.play(scenario(PRESSING, "intent.py", "network.duplicate=100%"));

        assertThat(played.count("commands.applied_twice")).isEqualTo(4);
    }

    @Test
    void itsOwnSettingsReachIt() {
        Played played = Played.play(scenario(PRESSING, "intent.py", "netcode.timeout=70ms", "netcode.retry=true"));

        assertThat(played.count("timeouts")).isEqualTo(8);
        assertThat(played.max("rollback_delay")).isCloseTo(70, within(0.1));
    }

    @Test
    void peersStepTheScenariosGameAndHaveToAgree() {
        String yaml = PEERS + "timeline: [ { at: 1s, event: knockback, player: 1 } ]\n";

        // A trip of 40ms is met on the third tick, and the next input is made on the fourth.
        assertThat(Played.play(scenario(yaml, "lockstep.py")).rate("frames.stalled"))
                .isEqualTo(0.75);
        assertThat(results(scenario(yaml, "lockstep.py", "netcode.forgetful=true"), 1)
                        .violations())
                .extracting(Violation::check)
                .containsOnly("ends_agree");
    }

    @Test
    void globalClocksAndTimersAreEachEndsOwn() {
        Played played = Played.play(scenario(
                PEERS + "game: walker\nplayers: [ { name: even }, { name: fast, clock: 5% } ]\n", "clocks.mjs"));

        assertThat(played.group("even").count("beats")).isEqualTo(20);
        assertThat(played.group("fast").count("beats")).isEqualTo(21);
        assertThat(played.group("even").mean("rtt")).isCloseTo(80, within(0.1));
        assertThat(played.group("fast").mean("rtt")).isCloseTo(84, within(0.1));
        assertThat(played.mean("by_date")).isCloseTo(100, within(0.1));
        assertThat(played.mean("by_new_date")).isCloseTo(100, within(0.1));
        assertThat(played.count("cancelled")).isZero();
        assertThat(played.mean("draw")).isBetween(0.3, 0.7);
    }

    @Test
    void aRunIsTheSameInAnyChildAndOnAnyThread() {
        Scenario scenario = scenario(PEERS + "game: walker\n", "clocks.mjs, reusable", "runs=3");
        Runner runner = new Runner(scenario);

        assertThat(draws(results(scenario, 3))).isEqualTo(draws(results(scenario, 1)));
        assertThat(draws(runner.play(2))).isEqualTo(draws(runner.play(2))).isNotEqualTo(draws(runner.play(3)));
    }

    private static double draws(Results results) {
        return new Played(results, results.total().pooled()).mean("draw");
    }

    @Test
    void whatAModuleKeepsDoesNotReachTheNextRun() {
        assertThat(Played.play(scenario(PEERS + "game: walker\n", "clocks.mjs", "runs=2"))
                        .max("ends_made"))
                .isCloseTo(2, within(0.01));
    }

    @Test
    void whatIsNotReportedCannotBeExpected() {
        assertThatThrownBy(() -> scenario(PEERS + "expect: [ corrections == 0 ]\n", "lockstep.py"))
                .isInstanceOf(BadScenario.class)
                .hasMessageContaining("corrections");
    }

    @Test
    void aBufferPastItsBoundBreaksAnInvariant() {
        assertThat(results(scenario(PEERS + "game: walker\n", "faulty.mjs, overflows"), 1)
                        .violations())
                .extracting(Violation::check)
                .containsOnly("bounded_buffers");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "throws|(?s)run 1 .*player 1.*planted.*faulty.mjs:\\d+.*",
                "rejects|(?s)run 1 .*player 1.*planted.*faulty.mjs:\\d+.*",
                "undeclared|(?s).*'round_trip' .* not among the declared 'reports'.*",
                "counter|(?s).*in 'count'.*did you mean 'hits'.*",
                "self|(?s).*'to' has to be another peer.*",
                "press|(?s).*in 'resolved', expected the id of .* presses.*",
                "state|(?s).*did you mean 'position'.*",
                "spins|(?s).*keeps the clock from moving.*",
                "lonely|(?s).*'stalled' needs 'ran_frame'.*",
                "taken|(?s).*'rollbacks' is taken.*",
                "deaf|(?s).*disconnect, so this end needs the method onSession.*"
            })
    void aMistakeIsNamed(String mistake, String message) {
        String yaml = PEERS + "game: walker\ntimeline: [ { at: 0s, for: 1s, event: disconnect } ]\n";

        assertThatThrownBy(() -> results(scenario(yaml, "faulty.mjs, " + mistake), 1))
                .isInstanceOf(CodeFailure.class)
                .hasMessageMatching(message);
    }
}
