package dev.lagbench.scenarios.programs;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Names, each with a value that is passed on as it was written. Layers merge name by name.
 *
 * @param anyCase whether two spellings of a name are the same one
 */
record NamedTexts(String what, boolean anyCase) implements Type<Map<String, String>> {
    private static final int MOST = 256;
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,79}");

    @Override
    public Map<String, String> read(Tree tree, Reading reading) {
        if (tree instanceof Tree.Text text && text.text().isBlank()) {
            return Map.of();
        }
        if (!(tree instanceof Tree.Keys keys) || keys.entries().size() > MOST) {
            throw new BadValue("expected " + describe());
        }
        Map<String, String> named = new LinkedHashMap<>();
        for (Tree.Entry entry : keys.entries()) {
            if (!NAME.matcher(entry.key()).matches()) {
                reading.problem(
                        entry.origin(),
                        "'" + entry.key() + "' cannot name " + what + "; use letters, digits and underscores");
            } else if (!(entry.value() instanceof Tree.Text value)
                    || value.text().indexOf('\0') >= 0) {
                reading.problem(entry.origin(), entry.key() + ": expected a number or text");
            } else if (named.put(spelling(entry.key(), named), value.text()) != null) {
                reading.problem(entry.origin(), "'" + entry.key() + "' is given twice");
            }
        }
        return named;
    }

    private String spelling(String name, Map<String, String> known) {
        return anyCase ? Names.find(name, known.keySet()).orElse(name) : name;
    }

    @Override
    public Map<String, String> layer(Map<String, String> below, Map<String, String> above) {
        Map<String, String> merged = new LinkedHashMap<>(below);
        above.forEach((name, value) -> merged.put(spelling(name, below), value));
        return merged;
    }

    @Override
    public Object write(Map<String, String> value) {
        return new LinkedHashMap<>(value);
    }

    @Override
    public String describe() {
        return "up to " + MOST + " names, each with a number or text";
    }

    @Override
    public Map<String, Object> schema() {
        return new TreeMap<>(Map.of(
                "type", "object", "additionalProperties", Map.of("type", List.of("string", "number", "boolean"))));
    }
}
