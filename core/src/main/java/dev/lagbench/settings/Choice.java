package dev.lagbench.settings;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One of a few names.
 *
 * @param what what the names are, for messages: "shape", "command"
 */
public record Choice<T>(String what, Map<String, T> options) implements Type<T> {
    public static Choice<String> of(String what, Collection<String> names) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String name : names) {
            options.put(name, name);
        }
        return new Choice<>(what, options);
    }

    /** The constants of an enum, in lower case. */
    public static <E extends Enum<E>> Choice<E> of(String what, E[] constants) {
        Map<String, E> options = new LinkedHashMap<>();
        for (E constant : constants) {
            options.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return new Choice<>(what, options);
    }

    @Override
    public T read(Tree tree, Reading reading) {
        String text = textOf(tree);
        return Names.lookUp(text, options).orElseThrow(() -> new BadValue(Names.unknown(what, text, options.keySet())));
    }

    @Override
    public Object write(T value) {
        for (Map.Entry<String, T> option : options.entrySet()) {
            if (option.getValue().equals(value)) {
                return option.getKey();
            }
        }
        throw new IllegalArgumentException(value + " is no " + what);
    }

    @Override
    public String describe() {
        return "one of " + String.join(", ", options.keySet());
    }

    @Override
    public Map<String, Object> schema() {
        // An empty enum makes the whole schema invalid.
        return options.isEmpty() ? Map.of("not", Map.of()) : Map.of("enum", List.copyOf(options.keySet()));
    }
}
