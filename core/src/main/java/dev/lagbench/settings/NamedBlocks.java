package dev.lagbench.settings;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Blocks under names that the user chooses, such as a game's abilities. Layers merge name by name.
 *
 * @param builtIn the entries that are there unless overridden
 */
public record NamedBlocks(String what, Block block, Map<String, Values> builtIn) implements Type<Map<String, Values>> {
    private static final int MOST = 64;
    // Names become parts of metric names and of dotted paths.
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_ -]{0,39}");

    @Override
    public Map<String, Values> read(Tree tree, Reading reading) {
        Map<String, Values> named = new LinkedHashMap<>();
        for (Tree.Entry entry : Block.entriesOf(tree, this)) {
            if (!NAME.matcher(entry.key()).matches()) {
                reading.problem(
                        entry.origin(),
                        "'" + entry.key() + "' cannot name " + what
                                + ": use up to 40 letters, digits and underscores, starting with a letter");
            } else if (Names.find(entry.key(), named.keySet()).isPresent()) {
                reading.problem(entry.origin(), "'" + entry.key() + "' is given twice");
            } else if (named.size() == MOST) {
                throw new BadValue("has too many entries; the limit is " + MOST);
            } else {
                reading.read(entry.key(), block, entry.value()).ifPresent(values -> named.put(entry.key(), values));
            }
        }
        return named;
    }

    /** The built-in entries with the given ones laid over them. */
    public Map<String, Values> resolve(Map<String, Values> given) {
        return layer(builtIn, given);
    }

    @Override
    public Map<String, Values> layer(Map<String, Values> below, Map<String, Values> above) {
        Map<String, Values> merged = new LinkedHashMap<>(below);
        above.forEach(
                (name, values) -> merged.merge(Names.find(name, below.keySet()).orElse(name), values, block::layer));
        return merged;
    }

    @Override
    public Object write(Map<String, Values> value) {
        Map<String, Object> written = new LinkedHashMap<>();
        resolve(value).forEach((name, values) -> written.put(name, block.write(values)));
        return written;
    }

    @Override
    public String describe() {
        return "names, each with a block of keys";
    }

    @Override
    public Map<String, Object> schema() {
        return new TreeMap<>(Map.of("type", "object", "additionalProperties", block.schema()));
    }

    @Override
    public void validate(Map<String, Values> value, Reading reading) {
        resolve(value).values().forEach(values -> block.validate(values, reading));
    }
}
