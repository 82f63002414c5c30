package dev.lagbench.hunting;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.hunt.Hunt;
import dev.lagbench.analysis.hunt.ScenarioSource;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.ScenarioText;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.Arrays;
import java.util.List;

/** Bugs of kinds that netcode libraries have shipped, each with the line of expect that it breaks, if it needs one. */
enum Bug {
    /** Snapshots carry an 8-bit number, and only 0 straight after 255 is known to be newer. */
    SEQUENCE_DOES_NOT_WRAP("snapshot_age.max < 10s"),
    STALE_SNAPSHOT_ACCEPTED(""),
    /** A command in a packet that arrives twice is run twice. */
    DUPLICATE_APPLIED_TWICE(""),
    /** A command that the client has given up on is resolved again by its verdict. */
    LATE_ACK_RESOLVED_TWICE(""),
    /** A packet has room for only the newest 64 inputs. */
    INPUTS_NEVER_RESENT("inputs.lost == 0"),
    /** The server flags each change once. A client whose window is full drops the rewind that the flag asks for. */
    REWIND_DROPPED_WHEN_FULL(""),
    /** The server takes one input from its buffer on each tick, so a backlog never drains. */
    BUFFER_STAYS_LONG("input_delay.p50 < 600ms"),
    /** A release counts only as the newest input of a packet. */
    KEY_STUCK_AFTER_LOST_RELEASE("corrections.field.stamina == 0"),
    NONE("");

    /** A minute with a few things in it, on a clean link. */
    private static final String SCENARIO = """
            runs: 4
            network: { latency: 100ms }
            players:
              - count: 2
                script:
                  - { move: wander }
                  - { press: dash, every: 8s..12s }
                  - { hold: sprint, for: 1s, every: 20s }
            timeline:
              - { at: 41s, event: teleport }
            """;

    final String expect;

    Bug(String expect) {
        this.expect = expect;
    }

    static List<Bug> planted() {
        return Arrays.stream(values()).filter(bug -> bug != NONE).toList();
    }

    /** A hunt of the netcode with this bug, for what the other one breaks. */
    Hunt hunt(Bug judgedAs, long seed, int threads) {
        Source source = new Source.Text("planted", SCENARIO + "seed: " + seed + "\nexpect: [" + judgedAs.expect + "]");
        ScenarioSource real = ScenarioText.scenarioSource(source);
        return new Hunt(
                plant(Scenarios.load(source, List.of())),
                settings -> real.load(settings).map(this::plant),
                threads);
    }

    Experiment plant(Experiment real) {
        Scenario was = real.scenario();
        Scenario now = new Scenario(
                was.name(),
                was.durationNanos(),
                was.runs(),
                was.seed(),
                new Planted(this),
                was.netcode(),
                was.rules(),
                was.groups(),
                was.timeline());
        return new Experiment(now, real.settings(), real.expectations(), real.guards(), real.code());
    }
}
