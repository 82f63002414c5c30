package dev.lagbench.scenarios.load;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.game.GameType;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Library;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.settings.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds and loads scenarios. Whatever is wrong with the input comes as one {@link BadScenario}. */
public final class Scenarios {
    private Scenarios() {}

    /** The scenarios that files, folders and bundled names stand for, in order and each once. */
    public static List<Source> find(List<String> pathsOrNames) {
        return ScenarioFinder.all(pathsOrNames);
    }

    public static Experiment load(Source source, List<SettingOverride> changes) {
        return new ScenarioLoader(source, changes).load();
    }

    /** Loads every one, or reports the problems of them all. */
    public static List<Experiment> load(List<Source> sources, List<SettingOverride> changes) {
        List<Experiment> loaded = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Source source : sources) {
            try {
                loaded.add(load(source, changes));
            } catch (BadScenario bad) {
                problems.addAll(bad.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadScenario(problems);
        }
        return loaded;
    }

    /** Loads YAML text, with any number of {@code KEY=VALUE} settings over it. */
    public static Experiment parse(String yaml, String... assignments) {
        return load(
                new Source.Text("scenario", yaml),
                List.of(assignments).stream().map(SettingOverride::set).toList());
    }

    /** The scenarios that ship with the bench, in the order to read them. */
    public static List<Source.Bundled> bundled() {
        return Library.NAMES.stream().map(Source.Bundled::new).toList();
    }

    /** A commented scenario that passes, which points editors at the schema in a file beside it. */
    public static String starter(String schemaFile) {
        return "# yaml-language-server: $schema=" + schemaFile + "\n" + Library.resource("starter.yaml");
    }

    /** The JSON Schema, as plain maps and lists. */
    public static Map<String, Object> schema() {
        return Schema.build();
    }

    /** Every key of a scenario with this model and game. */
    public static List<DocumentedKey> reference(NetcodeType model, GameType game) {
        return DocumentedKey.under("", ScenarioKeys.all(model, Registry.defaultRules(game)));
    }
}
