package dev.lagbench.scenarios.load;

import static dev.lagbench.scenarios.load.ScenarioKeys.COUNT;
import static dev.lagbench.scenarios.load.ScenarioKeys.GROUP_EXPECT;
import static dev.lagbench.scenarios.load.ScenarioKeys.GROUP_NAME;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Carries the groups' lines of {@code expect} over to a list of {@code players} that replaces theirs. */
final class GroupExpectations {
    private final List<Values> earlier;
    private final List<Tree> items;
    private final Tree written;

    /** Every earlier group has its name. {@code written} is the list that replaces them. */
    GroupExpectations(List<Values> earlier, Tree written) {
        this.earlier = earlier;
        this.written = written;
        this.items = written instanceof Tree.Items list ? list.items() : List.of(written);
    }

    /** The list without its items such as {@code { name: phone, count: 0 }}, each of which dismisses an earlier group. */
    Tree playing() {
        List<Tree> playing = items.stream()
                .filter(item -> earlier.stream().noneMatch(group -> dismisses(item, group)))
                .toList();
        return playing.size() == items.size() ? written : new Tree.Items(playing, written.origin());
    }

    private static boolean dismisses(Tree item, Values group) {
        return item instanceof Tree.Keys keys
                && keys.entries().size() == 2
                && has(item, COUNT.name(), "0")
                && has(item, GROUP_NAME.name(), group.get(GROUP_NAME));
    }

    private static boolean has(Tree item, String key, String value) {
        return Layers.valueOf(item, key)
                .filter(found -> found instanceof Tree.Text text
                        && Names.fold(text.text()).equals(Names.fold(value)))
                .isPresent();
    }

    /** Gives each group the lines of its earlier namesake, and reports the lines that no group takes. */
    List<Values> inheritedBy(List<Values> groups, Reading reading) {
        List<Values> heirs = new ArrayList<>(groups);
        List<String> names = groups.stream().map(group -> group.get(GROUP_NAME)).toList();
        for (Values group : earlier) {
            ExpectationLines lines = group.get(GROUP_EXPECT);
            if (lines.lines().isEmpty() || items.stream().anyMatch(item -> dismisses(item, group))) {
                continue;
            }
            Optional<Integer> place = Names.find(group.get(GROUP_NAME), names).map(names::indexOf);
            if (place.isPresent()) {
                Values heir = heirs.get(place.get());
                heirs.set(
                        place.get(),
                        heir.with(GROUP_EXPECT, ExpectationLines.TYPE.layer(lines, heir.get(GROUP_EXPECT))));
            } else if (!groups.isEmpty()) {
                reading.problem(written.origin(), lost(group.get(GROUP_NAME), lines.lines()));
            }
        }
        return heirs;
    }

    private static String lost(String name, List<Tree.Text> lines) {
        Origin origin = lines.get(0).origin();
        String more = lines.size() > 1 ? " and " + (lines.size() - 1) + " more" : "";
        String asYaml = name.matches("[\\p{L}\\p{N}_ ]+") ? name : "'" + name.replace("'", "''") + "'";
        return "players: this list has no group '%s', so what was expected of it would be lost: '%s'%s, from %s."
                        .formatted(name, lines.get(0).text(), more, BadScenario.place(origin))
                + " Give a group that name, or drop its lines on purpose by adding { name: %s, count: 0 } to the list"
                        .formatted(asYaml);
    }
}
