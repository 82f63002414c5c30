package dev.lagbench.run;

import dev.lagbench.game.Command;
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
 * @param roomSize how many players share a server; see {@link Rooms}
 */
record Blueprint(Scenario scenario, Netcode netcode, Catalog catalog, Map<String, List<Values>> scripts, int roomSize) {
    /** So few that their state stays in the processor's first cache. */
    private static final int SMALL_ROOM = 4;

    static Blueprint of(Scenario scenario, Netcode netcode) {
        Map<String, List<Values>> scripts = new HashMap<>();
        scenario.groups().forEach(group -> scripts.put(group.name(), group.script(scenario.rules())));
        boolean apart = Registry.keepPlayersApart(
                        scenario.model(), scenario.rules().type())
                && scenario.timeline().stream().noneMatch(Blueprint::freezesServer)
                && scripts.values().stream()
                        .flatMap(List::stream)
                        .noneMatch(line -> namesAPlayer(line, scenario.rules().commands()));
        return new Blueprint(scenario, netcode, scenario.catalog(), scripts, apart ? SMALL_ROOM : scenario.players());
    }

    /** One player's events can change the order in which a server that wakes does the rest. */
    private static boolean freezesServer(Values entry) {
        return TimelineSettings.SERVER_FREEZE.equals(TimelineSettings.eventOf(entry));
    }

    private static boolean namesAPlayer(Values line, List<Command> commands) {
        return !line.has(ScriptSettings.MOVE)
                && commands.stream()
                        .anyMatch(command -> command.name().equals(ScriptSettings.key(line))
                                && command.rule().range() != 0);
    }
}
