package dev.lagbench.settings;

import java.util.List;
import java.util.Map;

/** A kind of value: how it is read, laid over another, written back and described. */
public interface Type<T> {
    /** Reads a value. Throws {@link BadValue} if it is wrong as a whole; problems in its parts go to the reading. */
    T read(Tree tree, Reading reading);

    /** The value as maps, lists, text, numbers and flags that {@link #read} takes back unchanged. */
    Object write(T value);

    /** What may be written, such as "a duration from 0 to 10s". */
    String describe();

    /** The JSON Schema of what may be written. */
    default Map<String, Object> schema() {
        return Map.of("type", List.of("string", "number"));
    }

    /** The result of a later layer's value over an earlier one's. */
    default T layer(T below, T above) {
        return above;
    }

    /** Checks what can only be judged once every layer is in place. */
    default void validate(T value, Reading reading) {}

    /** The text of a value that has to be a single one. */
    default String textOf(Tree tree) {
        if (tree instanceof Tree.Text text && !text.text().isBlank()) {
            return text.text().strip();
        }
        throw new BadValue("expected " + describe());
    }
}
