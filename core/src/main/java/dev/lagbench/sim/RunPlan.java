package dev.lagbench.sim;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.results.Catalog;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.watchdog.Watchdog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What all runs of a scenario have in common, worked out once.
 *
 * @param scripts each group's, by its name
 *
 */
public record RunPlan(Scenario scenario, Netcode netcode, Catalog catalog, Map<String, List<Values>> scripts) {

    /** Calls the model's {@code create}, which may be a user's code. */
    public static RunPlan of(Scenario scenario) {
        Watchdog.progressed();
        Netcode netcode;
        try {
            List<Values> ofPlayers = scenario.groupOfEachPlayer().stream()
                    .map(Scenario.Group::netcode)
                    .toList();
            netcode = scenario.model().create(scenario.netcode(), ofPlayers, scenario.rules());
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, RunPlan.class);
        }
        if (netcode instanceof PeerNetcode != scenario.model().serverless()) {
            throw new CodeFailure(scenario.model().name()
                    + ".serverless() must be true where create() gives a PeerNetcode, and only there");
        }
        return of(scenario, netcode);
    }

    public static RunPlan of(Scenario scenario, Netcode netcode) {
        Map<String, List<Values>> scripts = new HashMap<>();
        scenario.groups().forEach(group -> scripts.put(group.name(), group.script(scenario.rules())));
        return new RunPlan(scenario, netcode, scenario.catalog(), scripts);
    }
}
