package dev.lagbench.run;

import dev.lagbench.measure.Catalog;
import dev.lagbench.node.Netcode;
import dev.lagbench.settings.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What all runs of a scenario have in common, worked out once.
 *
 * @param scripts each group's, by its name
 *
 */
record Blueprint(Scenario scenario, Netcode netcode, Catalog catalog, Map<String, List<Values>> scripts) {

    static Blueprint of(Scenario scenario, Netcode netcode) {
        Map<String, List<Values>> scripts = new HashMap<>();
        scenario.groups().forEach(group -> scripts.put(group.name(), group.script(scenario.rules())));
        return new Blueprint(scenario, netcode, scenario.catalog(), scripts);
    }
}
