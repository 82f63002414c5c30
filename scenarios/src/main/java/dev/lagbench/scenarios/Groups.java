package dev.lagbench.scenarios;

import static dev.lagbench.scenarios.ScenarioKeys.COUNT;
import static dev.lagbench.scenarios.ScenarioKeys.GROUP_NAME;
import static dev.lagbench.scenarios.ScenarioKeys.GROUP_NETWORK;
import static dev.lagbench.scenarios.ScenarioKeys.MOST_PLAYERS;

import dev.lagbench.link.Network;
import dev.lagbench.run.Scenario;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code players}, and gives each group its name and its own link. */
final class Groups {
    private Groups() {}

    /** {@code network} is the scenario's, with the command line already laid over it. */
    static List<Scenario.Group> read(Setting<List<Values>> players, Network network, Layers layers, Reading reading) {
        Values written = Layers.lay(players, layers.inFiles(players.name()), Values.NONE, reading);
        // The command line lies over each group too. Its problems were reported with the scenario's network.
        List<Values> overlaid = named(written.get(players)).stream()
                .map(group -> layers.edit(GROUP_NETWORK, group, reading.afresh()))
                .toList();
        Values edited = layers.edit(players, written.with(players, overlaid, written.origin(players)), reading);
        List<Scenario.Group> groups = new ArrayList<>();
        for (Values group : named(edited.get(players))) {
            Network link = Network.TYPE.layer(network, group.find(GROUP_NETWORK).orElse(Network.NONE));
            groups.add(new Scenario.Group(group.get(GROUP_NAME), group.count(COUNT), link, group));
        }
        return groups;
    }

    private static List<Values> named(List<Values> groups) {
        List<Values> named = new ArrayList<>();
        for (Values group : groups) {
            String fallback = groups.size() == 1 ? "player" : "group" + (named.size() + 1);
            named.add(group.has(GROUP_NAME) ? group : group.with(GROUP_NAME, fallback));
        }
        return named;
    }

    /** {@code origin} is where the list was last written. */
    static void validate(List<Scenario.Group> groups, Origin origin, Reading reading) {
        List<String> names = new ArrayList<>();
        for (Scenario.Group group : groups) {
            Origin named = group.settings().origin(GROUP_NAME);
            if (group.name().matches("\\d+")) {
                reading.problem(named, "a group's name cannot be just a number, since numbers stand for players");
            } else if (Names.find(group.name(), names).isPresent()) {
                reading.problem(named, "two groups are named '" + group.name() + "'; give each its own name");
            }
            names.add(group.name());
            Network.TYPE.validate(group.network(), reading);
        }
        int players = groups.stream().mapToInt(Scenario.Group::count).sum();
        if (players == 0) {
            reading.problem(origin, "players: give at least one group, or leave the key out for one player");
        } else if (players > MOST_PLAYERS) {
            reading.problem(origin, "players: " + players + " in all; the limit is " + MOST_PLAYERS);
        }
    }

    /** A group as the resolved scenario has it: with its own keys only where they change the link. */
    static Values resolved(Scenario.Group group, Network network) {
        Object link = Network.TYPE.write(group.network());
        return link.equals(Network.TYPE.write(network)) ? group.settings().without(GROUP_NETWORK) : group.settings();
    }
}
