package dev.lagbench.scenarios.load;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.yaml.Yaml;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells a scenario by its content, where its name does not say. Folders hold other JSON, such as package.json,
 * tsconfig.json, recordings and the bench's own output. A scenario with mistakes counts, so that they are reported.
 */
final class ScenarioContent {
    /** Many other formats have these too. */
    private static final List<String> COMMON_KEYS = List.of(ScenarioKeys.NAME.name(), ScenarioKeys.EXTENDS.name());

    private static final Pattern EXPECTATION = Pattern.compile("\\s*[\\w.-]+\\s*[<>=≤≥].*");
    private static final Pattern OWN_KEY = Pattern.compile("(?i)\\b(expect|netcode)[\"']?\\s*:");
    /** How every document that the bench writes begins. Some hold a scenario further in. */
    private static final Pattern OUTPUT = Pattern.compile("[\\s\\[]*\\{\\s*\"format\"\\s*:");

    private ScenarioContent() {}

    /** A file that cannot be opened may be one, so it counts. */
    static boolean isIn(Path file) {
        return Files.isRegularFile(file) && (!Files.isReadable(file) || isIn(new Source.File(file), 1));
    }

    private static boolean isIn(Source source, int depth) {
        String text = "";
        try {
            text = source.text();
            return !OUTPUT.matcher(text).lookingAt() && isScenario(Yaml.document(source.label(), text), source, depth);
        } catch (BadScenario unparsed) {
            return OWN_KEY.matcher(text).find();
        }
    }

    private static boolean isScenario(Tree tree, Source source, int depth) {
        if (tree instanceof Tree.Items list) {
            return list.items().stream().anyMatch(ScenarioContent::expectsSomething);
        }
        return tree instanceof Tree.Keys keys
                && (expectsSomething(keys) || hasMostlyOurKeys(keys) || extendsAScenario(keys, source, depth));
    }

    private static boolean expectsSomething(Tree tree) {
        return itemsOf(tree, ScenarioKeys.EXPECT.name()).stream()
                        .anyMatch(line -> line instanceof Tree.Text text
                                && EXPECTATION.matcher(text.text()).matches())
                || itemsOf(tree, ScenarioKeys.PLAYERS).stream().anyMatch(ScenarioContent::expectsSomething);
    }

    private static List<Tree> itemsOf(Tree tree, String key) {
        return Layers.valueOf(tree, key)
                .map(value -> value instanceof Tree.Items list ? list.items() : List.of(value))
                .orElse(List.of());
    }

    /** Misspelt keys count toward the most, once one is spelt right. */
    private static boolean hasMostlyOurKeys(Tree.Keys block) {
        List<String> keys = block.entries().stream()
                .map(Tree.Entry::key)
                .filter(key -> Names.find(key, COMMON_KEYS).isEmpty() && !key.equals("$schema"))
                .toList();
        return keys.stream().anyMatch(key -> Names.find(key, ScenarioKeys.NAMES).isPresent())
                && 2 * keys.stream().filter(ScenarioContent::resemblesOurs).count() > keys.size();
    }

    private static boolean resemblesOurs(String key) {
        return Names.nearest(key, ScenarioKeys.NAMES)
                .filter(near -> !COMMON_KEYS.contains(near))
                .isPresent();
    }

    /** Linters' settings extend YAML files too, so the parent is judged by its content. */
    private static boolean extendsAScenario(Tree.Keys keys, Source source, int depth) {
        Optional<Tree> extended = Layers.valueOf(keys, ScenarioKeys.EXTENDS.name());
        if (depth == Layers.LONGEST_CHAIN || !(extended.orElse(null) instanceof Tree.Text name)) {
            return false;
        }
        try {
            return isIn(ScenarioFinder.parent(source, name.text().strip(), Origin.of(source.label())), depth + 1);
        } catch (BadScenario noParent) {
            return ScenarioFinder.isYaml(name.text());
        }
    }
}
