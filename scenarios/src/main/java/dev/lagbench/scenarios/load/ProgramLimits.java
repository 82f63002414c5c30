package dev.lagbench.scenarios.load;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.bridge.ProcessTree;
import dev.lagbench.link.config.Transport;
import dev.lagbench.programs.Programs;
import dev.lagbench.scenario.PlayerSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Values;
import java.util.List;

/** Finds what a scenario asks for that its programs cannot do. */
final class ProgramLimits {
    /** Each is a process of its own. */
    static final int MOST_PLAYERS = 128;

    private ProgramLimits() {}

    static void checkKeys(Layers layers, Reading reading) {
        for (String key : List.of(ScenarioKeys.NETCODE, ScenarioKeys.GAME)) {
            layers.all(key)
                    .forEach(tree -> reading.problem(
                            tree.origin(),
                            "'" + key + "' does not go with 'programs', which bring their own; leave it out"));
        }
    }

    static void check(Scenario scenario, Programs programs, List<Expectation> lines, Origin origin, Reading reading) {
        if (scenario.players() > MOST_PLAYERS) {
            reading.problem(origin, "programs: each player is a process, so the limit is " + MOST_PLAYERS + " players");
        }
        if (scenario.groups().stream().anyMatch(group -> group.network().transport() == Transport.TCP)) {
            reading.problem(origin, "programs choose UDP or TCP themselves; leave out the network's 'transport'");
        }
        if (!scenario.repeatable()
                && scenario.groups().stream().anyMatch(group -> group.settings().get(PlayerSettings.CLOCK) != 0)) {
            reading.problem(origin, "a player's 'clock' can be skewed only on the virtual clock");
        }
        checkTimeline(scenario, reading);
        for (Expectation line : lines) {
            if (line.group() != null
                    && programs.watches().stream()
                            .anyMatch(watch ->
                                    watch.fromServer() && watch.metric().equals(line.metric()))) {
                reading.problem(
                        origin,
                        "expect: the server's lines belong to no group; move '" + line.rule()
                                + "' to the scenario's 'expect'");
            }
        }
    }

    private static void checkTimeline(Scenario scenario, Reading reading) {
        for (Values entry : scenario.timeline()) {
            String event = TimelineSettings.eventOf(entry);
            if (TimelineSettings.DISCONNECT.equals(event)) {
                reading.problem(
                        entry.origin(), "a program decides by itself when it is disconnected; use a long 'outage'");
            } else if (TimelineSettings.rateOf(entry).isPresent()) {
                reading.problem(
                        entry.origin(),
                        "a program sets its own pace, so '" + TimelineSettings.subjectOf(entry)
                                + "' does not go with 'programs'; use a 'freeze' or a 'server_freeze'");
            } else if (!TimelineSettings.actsOnLink(entry) && !scenario.repeatable() && !ProcessTree.canSignal()) {
                reading.problem(entry.origin(), "this system cannot freeze a program");
            }
        }
    }
}
