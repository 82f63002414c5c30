package dev.lagbench.scenarios.load;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.yaml.Yaml;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that was written for one scenario, before any of it has a type.
 *
 * @param files the one furthest up the chain of {@code extends} first, and the scenario's own last
 * @param edits from the command line, in order
 */
public record Layers(List<Tree.Keys> files, List<TreeEdit> edits) {
    static final int LONGEST_CHAIN = 16;

    /** What the files say, with nothing from the command line. */
    public static Layers of(Source source) {
        return new Layers(chain(source, new LinkedHashMap<>()), List.of());
    }

    /** The same files under these changes. */
    public Layers under(List<SettingOverride> changes) {
        List<Problem> problems = new ArrayList<>();
        List<TreeEdit> made = new ArrayList<>();
        for (SettingOverride change : changes) {
            try {
                made.add(TreeEdit.of(change));
            } catch (BadScenario bad) {
                problems.addAll(bad.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadScenario(problems);
        }
        return new Layers(files, made);
    }

    private static List<Tree.Keys> chain(Source source, Map<Object, String> children) {
        children.put(ScenarioFinder.identity(source), source.label());
        Tree document = Yaml.document(source.label(), source.text());
        if (!(document instanceof Tree.Keys keys)) {
            throw new BadScenario(
                    document.origin(),
                    "a scenario is a block of keys, such as 'duration: 60s', with a space after each colon");
        }
        List<Tree.Keys> chain = new ArrayList<>();
        Optional<Tree> extended = valueOf(keys, ScenarioKeys.EXTENDS.name());
        if (extended.isPresent()) {
            Origin origin = extended.get().origin();
            if (!(extended.get() instanceof Tree.Text name) || name.text().isBlank()) {
                throw new BadScenario(origin, "extends: expected one file, or the name of one bundled scenario");
            }
            Source parent = ScenarioFinder.parent(source, name.text().strip(), origin);
            if (children.containsKey(ScenarioFinder.identity(parent))) {
                throw new BadScenario(
                        origin,
                        "extends goes in a circle: " + String.join(" -> ", children.values()) + " -> "
                                + parent.label());
            }
            if (children.size() == LONGEST_CHAIN) {
                throw new BadScenario(
                        origin, "the chain of extends is too long; the limit is " + LONGEST_CHAIN + " files");
            }
            chain.addAll(chain(parent, children));
        }
        chain.add(keys);
        return chain;
    }

    /** What a tree has under a key, if it is a block with that key. */
    static Optional<Tree> valueOf(Tree tree, String key) {
        return tree instanceof Tree.Keys keys
                ? keys.entries().stream()
                        .filter(entry -> Names.fold(entry.key()).equals(Names.fold(key)))
                        .map(Tree.Entry::value)
                        .findFirst()
                : Optional.empty();
    }

    /** Reports each top-level key that is unknown or repeated. */
    void checkKeys(Reading reading) {
        for (Tree.Keys file : files) {
            Set<String> seen = new HashSet<>();
            for (Tree.Entry entry : file.entries()) {
                if (reading.isFull()) {
                    return;
                }
                checkKey(entry.key(), entry.origin(), reading);
                if (!seen.add(Names.fold(entry.key()))) {
                    reading.problem(entry.origin(), "'" + entry.key() + "' is given twice; keep one");
                }
            }
        }
        for (TreeEdit edit : edits) {
            checkKey(edit.path().get(0), edit.origin(), reading);
            if (edit.startsWith(ScenarioKeys.EXTENDS.name())) {
                reading.problem(edit.origin(), "'extends' can only be given in a file");
            }
        }
    }

    private static void checkKey(String key, Origin origin, Reading reading) {
        if (Names.find(key, ScenarioKeys.NAMES).isEmpty()) {
            reading.problem(
                    origin, ScenarioKeys.misplaced(key).orElseGet(() -> Names.unknown("key", key, ScenarioKeys.NAMES)));
        }
    }

    /** What each file has under a top-level key. */
    List<Tree> inFiles(String key) {
        return files.stream().flatMap(file -> valueOf(file, key).stream()).toList();
    }

    /** What each file, and then each edit, has under a top-level key. */
    List<Tree> all(String key) {
        return Stream.concat(
                        inFiles(key).stream(),
                        editsOf(key).stream().map(edit -> edit.inner().tree()))
                .toList();
    }

    List<TreeEdit> editsOf(String key) {
        return edits.stream().filter(edit -> edit.startsWith(key)).toList();
    }

    /** Whether the file at this place, a later one or the command line says {@code expect: off}. */
    boolean dropsExpectFrom(int file) {
        String key = ScenarioKeys.EXPECT.name();
        return new Layers(files.subList(file, files.size()), edits)
                .all(key).stream()
                        .flatMap(tree -> new Reading(1).read(key, ExpectationLines.TYPE, tree).stream())
                        .anyMatch(ExpectationLines::replaces);
    }

    /** The layers without what the scenario inherits. */
    Layers own() {
        return new Layers(files.subList(files.size() - 1, files.size()), edits);
    }

    /** Adds a top-level key to the values, with every layer in place. */
    <T> Values read(Setting<T> setting, Values values, Reading reading) {
        return edit(setting, lay(setting, inFiles(setting.name()), values, reading), reading);
    }

    /** Lays each tree in turn over the key's value. */
    static <T> Values lay(Setting<T> setting, List<Tree> trees, Values values, Reading reading) {
        Values laid = values;
        for (Tree tree : trees) {
            Optional<T> above = reading.read(setting.name(), setting.type(), tree);
            if (above.isPresent()) {
                T value = laid.has(setting) ? setting.type().layer(laid.get(setting), above.get()) : above.get();
                laid = laid.with(setting, value, tree.origin());
            }
        }
        return laid;
    }

    /** Makes the command line's edits to a top-level key. */
    Values edit(Setting<?> setting, Values values, Reading reading) {
        Values edited = values;
        for (TreeEdit edit : editsOf(setting.name())) {
            edited = edit.applyTo(setting, edited, reading);
        }
        return edited;
    }
}
