package dev.lagbench.scenarios.load;

import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.scenarios.recordings.ScenarioFolder;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A block whose keys depend on one of them, as {@code netcode}'s do on {@code model}.
 *
 * @param key the block's own key
 * @param selector the key inside it that picks the variant
 */
record VariantBlock<T>(
        String key, String selector, Class<T> kind, Choice<T> choice, Function<T, String> names, T fallback) {
    static <T> VariantBlock<T> of(
            String key,
            String selector,
            String what,
            Class<T> kind,
            List<T> all,
            Function<T, String> names,
            T fallback) {
        Map<String, T> options = new LinkedHashMap<>();
        all.forEach(variant -> options.put(names.apply(variant), variant));
        return new VariantBlock<>(key, selector, kind, new Choice<>(what, options), names, fallback);
    }

    /** A variant, and the keys that name it where it is the user's own. */
    record Chosen<T>(T variant, Values code) {}

    /** The variant that the last layer leaves in force, or empty where that one is unknown or will not load. */
    Optional<Chosen<T>> chosen(Layers layers, Reading reading) {
        Optional<T> builtIn = Optional.of(fallback);
        Optional<Setting<?>> own = Optional.empty();
        Values code = Values.NONE;
        int before = reading.problems().size();
        for (Tree tree : layers.all(key)) {
            Optional<Tree> name = nameIn(tree);
            Values given = codeIn(tree, reading);
            List<Setting<?>> selectors = ownSelectorsIn(tree);
            if (selectors.size() + name.stream().count() > 1) {
                String other = name.isPresent() ? selector : selectors.get(1).name();
                reading.problem(
                        tree.origin(), key + ": give '" + selectors.get(0).name() + "' or '" + other + "', not both");
                return Optional.empty();
            }
            if (name.isPresent()) {
                builtIn = reading.read(key, choice, name.get());
                own = Optional.empty();
                code = Values.NONE;
            } else if (!selectors.isEmpty()) {
                code = own.map(code::without).orElse(code);
                own = Optional.of(selectors.get(0));
            }
            code = OwnCode.BLOCK.layer(code, given);
        }
        if (code.has(OwnCode.FOLDER) && own.isEmpty()) {
            reading.problem(code.origin(OwnCode.FOLDER), "'folder' needs 'command' beside it");
        }
        if (own.isEmpty()) {
            if (code.has(OwnCode.CLASSPATH)) {
                reading.problem(code.origin(OwnCode.CLASSPATH), "'classpath' needs 'class' or 'source' beside it");
            }
            return builtIn.map(variant -> new Chosen<>(variant, Values.NONE));
        }
        Values named = code;
        return reading.problems().size() > before
                ? Optional.empty()
                : OwnCode.load(kind, own.get(), named, reading).map(variant -> new Chosen<>(variant, named));
    }

    private static List<Setting<?>> ownSelectorsIn(Tree tree) {
        return OwnCode.SELECTORS.stream()
                .filter(setting -> Layers.valueOf(tree, setting.name()).isPresent())
                .toList();
    }

    private static Values codeIn(Tree tree, Reading reading) {
        if (!(tree instanceof Tree.Keys keys)) {
            return Values.NONE;
        }
        List<Tree.Entry> entries =
                keys.entries().stream().filter(VariantBlock::namesCode).toList();
        return reading.read("code", OwnCode.BLOCK, new Tree.Keys(entries, tree.origin()))
                .orElse(Values.NONE);
    }

    private static boolean namesCode(Tree.Entry entry) {
        return OwnCode.BLOCK.setting(entry.key()).isPresent();
    }

    /** In a resolved scenario, puts the keys that name a user's own variant in the place of the selector. */
    void writeCode(Chosen<T> chosen, ScenarioFolder folder, Map<String, Object> scenario) {
        if (!chosen.code().isEmpty() && scenario.get(key) instanceof Map<?, ?> keys) {
            Map<Object, Object> written = new LinkedHashMap<>(OwnCode.write(chosen.code(), folder));
            written.putAll(keys);
            written.remove(selector);
            scenario.put(key, written);
        }
    }

    String nameOf(T variant) {
        return names.apply(variant);
    }

    private Optional<Tree> nameIn(Tree tree) {
        return tree instanceof Tree.Text text && !text.text().isBlank()
                ? Optional.of(tree)
                : Layers.valueOf(tree, selector);
    }

    /** Reads every layer as the chosen variant's, and sets aside keys that were written for another. */
    Values read(
            T chosen, Function<T, Block> blocks, Layers layers, Reading reading, Consumer<InapplicableEntry> setAside) {
        Block block = blocks.apply(chosen);
        Setting<Values> setting = Setting.of(key, block, "");
        Values values = Values.NONE;
        T writtenFor = chosen;
        for (Tree tree : layers.inFiles(key)) {
            writtenFor = nameIn(tree)
                    .flatMap(name -> new Reading(1).read(key, choice, name))
                    .orElse(ownSelectorsIn(tree).isEmpty() ? writtenFor : chosen);
            values = Layers.lay(
                    setting, List.of(fitting(tree, writtenFor, chosen, blocks, reading, setAside)), values, reading);
        }
        for (TreeEdit edit : layers.editsOf(key)) {
            Tree whole = edit.inner().tree();
            Tree fitting = fitting(whole, chosen, chosen, blocks, reading, setAside);
            // Only the edit itself can reach into a list.
            values = fitting.equals(whole)
                    ? edit.applyTo(setting, values, reading)
                    : Layers.lay(setting, List.of(fitting), values, reading);
        }
        return values.get(setting);
    }

    /** The tree without its selector, and without the keys that it reports as another variant's. */
    private Tree fitting(
            Tree tree,
            T writtenFor,
            T chosen,
            Function<T, Block> blocks,
            Reading reading,
            Consumer<InapplicableEntry> setAside) {
        if (!(tree instanceof Tree.Keys keys)) {
            return tree instanceof Tree.Text ? new Tree.Keys(List.of(), tree.origin()) : tree;
        }
        Map<T, Block> built = new LinkedHashMap<>();
        List<Tree.Entry> kept = new ArrayList<>();
        boolean selected = false;
        for (Tree.Entry entry : keys.entries()) {
            if (namesCode(entry)) {
                continue;
            }
            if (Names.fold(entry.key()).equals(selector)) {
                if (selected) {
                    reading.problem(entry.origin(), "'" + selector + "' is given twice; keep one");
                }
                selected = true;
                continue;
            }
            kept.add(entry);
        }
        VariantKeyFilter<T> fit = new VariantKeyFilter<>(
                this, writtenFor, chosen, variant -> built.computeIfAbsent(variant, blocks), setAside);
        return new Tree.Keys(fit.keep(List.of(), kept), tree.origin());
    }
}
