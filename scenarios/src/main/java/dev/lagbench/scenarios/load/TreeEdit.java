package dev.lagbench.scenarios.load;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.yaml.Yaml;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A value for the place that a path leads to. Unlike a layer, it can change one item of a list. */
public record TreeEdit(List<String> path, Tree value, Origin origin) {
    public static TreeEdit of(SettingOverride change) {
        Origin origin = Origin.of(change.typed());
        List<String> path = List.of(change.key().split("\\.", -1));
        if (path.stream().anyMatch(String::isBlank) || path.size() > Yaml.DEEPEST) {
            throw new BadScenario(origin, "expected a dotted path before '=', such as network.loss");
        }
        // An unset shell variable must not pass for "change nothing".
        Tree value = Yaml.value(origin, change.value());
        if (value instanceof Tree.Text text && text.text().isBlank()) {
            throw new BadScenario(origin, "the value is missing");
        }
        return new TreeEdit(path, value, origin);
    }

    public boolean startsWith(String key) {
        return !path.isEmpty() && Names.fold(path.get(0)).equals(Names.fold(key));
    }

    /** The same edit, seen from one step down its path. */
    TreeEdit inner() {
        return new TreeEdit(path.subList(1, path.size()), value, origin);
    }

    /** The edit as a file would have it. */
    Tree tree() {
        return path.isEmpty()
                ? value
                : new Tree.Keys(List.of(new Tree.Entry(path.get(0), origin, inner().tree())), origin);
    }

    /** The values of a block, with this edit made to the key that its path starts with. */
    <T> Values applyTo(Setting<T> setting, Values values, Reading reading) {
        try {
            return values.with(setting, inner().applyTo(setting.type(), values.find(setting), reading), origin);
        } catch (BadValue bad) {
            reading.problem(origin, setting.name() + ": " + bad.getMessage());
            return values;
        }
    }

    @SuppressWarnings("unchecked") // A Block's values are Values, and a ListOf's are lists of its items.
    private <T> T applyTo(Type<T> type, Optional<T> current, Reading reading) {
        if (!path.isEmpty() && type instanceof ListOf<?> list) {
            return (T) applyToItem(
                    (ListOf<Object>) list,
                    current.map(items -> (List<Object>) items).orElse(List.of()),
                    reading);
        }
        if (!path.isEmpty() && type.equals(ExpectationLines.TYPE)) {
            ExpectationLines lines = current.map(ExpectationLines.class::cast).orElse(ExpectationLines.NONE);
            return (T)
                    new ExpectationLines(applyToItem(ExpectationLines.LIST, lines.lines(), reading), lines.replaces());
        }
        if (path.size() > 1 && type instanceof Block block) {
            Optional<Setting<?>> list = block.setting(path.get(0))
                    .filter(setting -> setting.type() instanceof ListOf<?>
                            || setting.type().equals(ExpectationLines.TYPE));
            if (list.isPresent()) {
                return (T) applyTo(list.get(), current.map(Values.class::cast).orElse(Values.NONE), reading);
            }
        }
        T above = type.read(tree(), reading);
        return current.isPresent() ? type.layer(current.get(), above) : above;
    }

    private <T> List<T> applyToItem(ListOf<T> list, List<T> items, Reading reading) {
        int index = indexOf(list, items);
        List<T> edited = new ArrayList<>(items);
        edited.set(index, inner().applyTo(list.item(), Optional.of(items.get(index)), reading));
        return List.copyOf(edited);
    }

    /** The place in the list of the item that the path starts with, by number or by name. */
    private <T> int indexOf(ListOf<T> list, List<T> items) {
        String step = path.get(0).strip();
        List<String> known = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Optional<String> name = nameOf(list.item(), items.get(i));
            if (step.equals(String.valueOf(i + 1))
                    || Names.find(step, name.stream().toList()).isPresent()) {
                return i;
            }
            name.ifPresent(known::add);
            known.add(String.valueOf(i + 1));
        }
        throw new BadValue(
                step.matches("-?\\d+") || known.isEmpty()
                        ? "there is no item " + step + "; the list has " + items.size() + ", numbered from 1"
                        : Names.unknown("item", step, known));
    }

    private static Optional<String> nameOf(Type<?> type, Object item) {
        return type instanceof Block block && item instanceof Values values
                ? block.setting("name").flatMap(setting -> values.find(setting)).map(String::valueOf)
                : Optional.empty();
    }
}
