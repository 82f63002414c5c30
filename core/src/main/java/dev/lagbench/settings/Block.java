package dev.lagbench.settings;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A set of declared keys. An unknown or repeated key is a problem, and layers merge key by key. Immutable. */
public final class Block implements Type<Values> {
    /** A key that cannot stand beside any of some others. In a later layer, either side replaces the other. */
    private record Rivalry(Setting<?> one, List<Setting<?>> others) {}

    private static final int MOST_KEYS = 256;

    private final Map<String, Setting<?>> settings = new LinkedHashMap<>();
    private final List<Rivalry> rivalries = new ArrayList<>();
    private final List<BiConsumer<Values, Reading>> checks = new ArrayList<>();
    private final List<Function<String, Optional<String>>> advice = new ArrayList<>();
    private String example = "";
    private @Nullable Setting<?> shorthand;
    private boolean shorthandReplaces;

    private Block() {}

    public static Block of(Setting<?>... settings) {
        return new Block().and(List.of(settings));
    }

    /** This block with more keys. One of a name that is already here takes its place. */
    public Block and(List<? extends Setting<?>> more) {
        Block block = copy();
        for (Setting<?> setting : more) {
            block.settings.put(setting.name(), setting);
        }
        return block;
    }

    /** This block with the keys and rules of another after its own. */
    public Block and(Block other) {
        Block block = and(other.settings());
        block.rivalries.addAll(other.rivalries);
        block.checks.addAll(other.checks);
        block.advice.addAll(other.advice);
        return block;
    }

    /** Lets a single value stand for the block with only this key, as {@code netcode: tick} does. */
    public Block shortFor(Setting<?> setting) {
        Block block = copy();
        block.shorthand = setting;
        return block;
    }

    /** Lets a single value give this key and reset the rest, as {@code loss: 5%} does. */
    public Block orJust(Setting<?> setting) {
        Block block = shortFor(setting);
        block.shorthandReplaces = true;
        return block;
    }

    public Block either(Setting<?> one, Setting<?>... others) {
        Block block = copy();
        block.rivalries.add(new Rivalry(one, List.of(others)));
        return block;
    }

    /** Adds a rule across keys, judged once every layer is in place. */
    public Block checkedBy(BiConsumer<Values, Reading> check) {
        Block block = copy();
        block.checks.add(check);
        return block;
    }

    /** Lets an error say that a key of {@code inner}, written here, belongs under {@code parent}. */
    public Block nesting(String parent, Block inner) {
        return advising(key -> inner.setting(key)
                .map(found -> "it belongs under '%s', as %s: { %s: ... }".formatted(parent, parent, key)));
    }

    /** Lets an error say what to write in place of an unknown key. Of several that know it, the first speaks. */
    public Block advising(Function<String, Optional<String>> forKey) {
        Block block = copy();
        block.advice.add(forKey);
        return block;
    }

    /** Shows the right form where something other than a block is written. */
    public Block suchAs(String written) {
        Block block = copy();
        block.example = written;
        return block;
    }

    private Block copy() {
        Block block = new Block();
        block.settings.putAll(settings);
        block.rivalries.addAll(rivalries);
        block.checks.addAll(checks);
        block.advice.addAll(advice);
        block.example = example;
        block.shorthand = shorthand;
        block.shorthandReplaces = shorthandReplaces;
        return block;
    }

    public List<Setting<?>> settings() {
        return List.copyOf(settings.values());
    }

    public Optional<Setting<?>> setting(String key) {
        return Names.lookUp(key, settings);
    }

    public Values defaults() {
        return Values.NONE;
    }

    static List<Tree.Entry> entriesOf(Tree tree, Type<?> type) {
        if (tree instanceof Tree.Keys keys) {
            if (keys.entries().size() > MOST_KEYS) {
                throw new BadValue("has too many keys; the limit is " + MOST_KEYS);
            }
            return keys.entries();
        }
        if (tree instanceof Tree.Text text && text.text().isBlank()) {
            return List.of();
        }
        String hint =
                tree instanceof Tree.Text text && text.text().contains(":") ? "; put a space after each colon" : "";
        throw new BadValue("expected " + type.describe() + hint);
    }

    @Override
    public Values read(Tree tree, Reading reading) {
        Map<String, Values.Given> given = new LinkedHashMap<>();
        if (shorthand != null
                && tree instanceof Tree.Text text
                && (shorthandReplaces || !text.text().isBlank())) {
            given.put(shorthand.name(), new Values.Given(shorthand.type().read(tree, reading), tree.origin()));
            return new Values(given, tree.origin(), shorthandReplaces);
        }
        if (isOtherValue(tree) && !example.isEmpty()) {
            throw new BadValue("expected " + describe() + ", as in " + example);
        }
        Set<String> seen = new HashSet<>();
        for (Tree.Entry entry : entriesOf(tree, this)) {
            Setting<?> setting = setting(entry.key()).orElse(null);
            if (setting == null) {
                reading.problem(entry.origin(), unknown(entry));
            } else if (!seen.add(setting.name())) {
                reading.problem(entry.origin(), "'" + setting.name() + "' is given twice; keep one");
            } else {
                reading.read(setting.name(), setting.type(), entry.value())
                        .ifPresent(value -> given.put(
                                setting.name(),
                                new Values.Given(value, entry.value().origin())));
            }
        }
        Values values = new Values(given, tree.origin(), false);
        refuseRivals(values, reading);
        return values;
    }

    /** Text with a colon is meant as a block, and gets a hint of its own. */
    private static boolean isOtherValue(Tree tree) {
        return tree instanceof Tree.Items
                || (tree instanceof Tree.Text text
                        && !text.text().isBlank()
                        && !text.text().contains(":"));
    }

    private String unknown(Tree.Entry entry) {
        return advice.stream()
                .flatMap(forKey -> forKey.apply(entry.key()).stream())
                .findFirst()
                .map(words -> "unknown key '" + entry.key() + "' here; " + words)
                .orElseGet(() -> Names.unknown("key", entry.key(), settings.keySet()));
    }

    private void refuseRivals(Values values, Reading reading) {
        for (Rivalry rivalry : rivalries) {
            for (Setting<?> other : rivalry.others()) {
                if (values.has(rivalry.one()) && values.has(other)) {
                    reading.problem(
                            values.origin(other),
                            "give '" + rivalry.one().name() + "' or '" + other.name() + "', not both");
                }
            }
        }
    }

    /** Whether a rival of this key is given, so that the key has no say. */
    private boolean displaced(Setting<?> setting, Values values) {
        for (Rivalry rivalry : rivalries) {
            for (Setting<?> other : rivalry.others()) {
                if ((rivalry.one().name().equals(setting.name()) && values.has(other))
                        || (other.name().equals(setting.name()) && values.has(rivalry.one()))) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public Values layer(Values below, Values above) {
        if (above.replaces) {
            return above;
        }
        Map<String, Values.Given> given = new LinkedHashMap<>(below.given);
        given.putAll(above.given);
        for (Setting<?> setting : settings.values()) {
            if (below.has(setting) && above.has(setting)) {
                given.put(setting.name(), layer(setting, below, above));
            } else if (!above.has(setting) && displaced(setting, above)) {
                given.remove(setting.name());
            }
        }
        return new Values(given, above.given.isEmpty() ? below.origin() : above.origin(), below.replaces);
    }

    private static <T> Values.Given layer(Setting<T> setting, Values below, Values above) {
        return new Values.Given(setting.type().layer(below.get(setting), above.get(setting)), above.origin(setting));
    }

    @Override
    public void validate(Values values, Reading reading) {
        for (Setting<?> setting : settings.values()) {
            if (values.has(setting)) {
                validate(setting, values, reading);
            }
        }
        checks.forEach(check -> check.accept(values, reading));
    }

    private static <T> void validate(Setting<T> setting, Values values, Reading reading) {
        setting.type().validate(values.get(setting), reading);
    }

    @Override
    public Object write(Values values) {
        if (shorthand != null && shorthandReplaces && values.given.size() == (values.has(shorthand) ? 1 : 0)) {
            return write(shorthand, values);
        }
        return writeKeys(values);
    }

    /** Every key that has a value, defaults filled in. */
    public Map<String, Object> writeKeys(Values values) {
        Map<String, Object> written = new LinkedHashMap<>();
        for (Setting<?> setting : settings.values()) {
            if (values.find(setting).isPresent() && !displaced(setting, values)) {
                written.put(setting.name(), write(setting, values));
            }
        }
        return written;
    }

    /** Only what was given, so that it hides no more of an earlier layer when it is read back. */
    public Map<String, Object> writeGiven(Values values) {
        if (values.replaces) {
            return writeKeys(values);
        }
        Map<String, Object> written = new LinkedHashMap<>();
        for (Setting<?> setting : settings.values()) {
            if (!values.has(setting)) {
                continue;
            }
            if (setting.type() instanceof Block block && values.get(setting) instanceof Values part && !part.replaces) {
                written.put(setting.name(), block.writeGiven(part));
            } else {
                written.put(setting.name(), write(setting, values));
            }
        }
        return written;
    }

    private static <T> Object write(Setting<T> setting, Values values) {
        return setting.type().write(values.get(setting));
    }

    @Override
    public String describe() {
        String keys = "a block with " + String.join(", ", settings.keySet());
        return shorthand == null ? keys : shorthand.type().describe() + ", or " + keys;
    }

    @Override
    public Map<String, Object> schema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Setting<?> setting : settings.values()) {
            Map<String, Object> property = new TreeMap<>(setting.type().schema());
            property.put("description", setting.help());
            properties.put(setting.name(), property);
        }
        Map<String, Object> object =
                new TreeMap<>(Map.of("type", "object", "properties", properties, "additionalProperties", false));
        return shorthand == null
                ? object
                : Map.of("anyOf", List.of(shorthand.type().schema(), object));
    }
}
