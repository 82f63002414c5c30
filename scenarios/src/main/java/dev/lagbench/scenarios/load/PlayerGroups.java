package dev.lagbench.scenarios.load;

import static dev.lagbench.scenarios.load.ScenarioKeys.COUNT;
import static dev.lagbench.scenarios.load.ScenarioKeys.GROUP_NAME;
import static dev.lagbench.scenarios.load.ScenarioKeys.GROUP_NETWORK;
import static dev.lagbench.scenarios.load.ScenarioKeys.MOST_PLAYERS;

import dev.lagbench.link.config.Network;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads {@code players}, and gives each group its name and its own link. */
final class PlayerGroups {
    private PlayerGroups() {}

    /** {@code network} is the scenario's, with the command line already laid over it. */
    static List<Scenario.Group> read(Setting<List<Values>> players, Network network, Layers layers, Reading reading) {
        List<Values> written = named(Values.NONE.get(players));
        for (int file = 0; file < layers.files().size(); file++) {
            Optional<Tree> list = Layers.valueOf(layers.files().get(file), players.name());
            if (list.isPresent()) {
                written = restated(players, written, list.get(), layers.dropsExpectFrom(file), reading);
            }
        }
        // The command line lies over each group too. Its problems were reported with the scenario's network.
        List<Values> overlaid = written.stream()
                .map(group -> layers.edit(GROUP_NETWORK, group, reading.afresh()))
                .toList();
        Values edited = Values.NONE.with(players, overlaid);
        boolean afresh = layers.dropsExpectFrom(layers.files().size());
        for (TreeEdit edit : layers.editsOf(players.name())) {
            edited = edit.path().size() == 1
                    ? edited.with(players, restated(players, edited.get(players), edit.value(), afresh, reading))
                    : edit.applyTo(players, edited, reading);
        }
        List<Scenario.Group> groups = new ArrayList<>();
        for (Values group : edited.get(players)) {
            Network link = Network.TYPE.layer(network, group.find(GROUP_NETWORK).orElse(Network.NONE));
            groups.add(new Scenario.Group(group.get(GROUP_NAME), group.count(COUNT), link, group));
        }
        return groups;
    }

    /** The groups of a list that replaces the earlier ones. Unless it starts afresh, it inherits their lines. */
    private static List<Values> restated(
            Setting<List<Values>> players, List<Values> earlier, Tree list, boolean afresh, Reading reading) {
        GroupExpectations lines = new GroupExpectations(earlier, list);
        int problems = reading.problems().size();
        List<Values> groups = named(
                reading.read(players.name(), players.type(), lines.playing()).orElse(earlier));
        return afresh || reading.problems().size() > problems ? groups : lines.inheritedBy(groups, reading);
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
