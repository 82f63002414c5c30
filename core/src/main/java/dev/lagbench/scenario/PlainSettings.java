package dev.lagbench.scenario;

import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settings as maps, lists, text, numbers and flags: the form that {@link Type#write} gives. */
public final class PlainSettings {
    private PlainSettings() {}

    /** Reads settings that the bench itself wrote, so a problem in them is a bug. */
    public static <T> T read(Type<T> type, Object plain, double tickRate) {
        Reading reading = new Reading(tickRate);
        T value = type.read(tree(plain), reading);
        if (!reading.problems().isEmpty()) {
            throw new IllegalArgumentException(reading.problems().get(0).message());
        }
        return value;
    }

    private static Tree tree(Object plain) {
        if (plain instanceof Map<?, ?>) {
            List<Tree.Entry> entries = new ArrayList<>();
            keys(plain).forEach((key, value) -> entries.add(new Tree.Entry(key, Origin.DEFAULT, tree(value))));
            return new Tree.Keys(entries, Origin.DEFAULT);
        }
        return plain instanceof List<?>
                ? new Tree.Items(items(plain).stream().map(PlainSettings::tree).toList(), Origin.DEFAULT)
                : new Tree.Text(plain.toString(), Origin.DEFAULT);
    }

    /** A copy that may be changed; empty for anything but a map. */
    public static Map<String, Object> keys(@Nullable Object plain) {
        Map<String, Object> copy = new LinkedHashMap<>();
        if (plain instanceof Map<?, ?> map) {
            map.forEach((key, value) -> copy.put(String.valueOf(key), value));
        }
        return copy;
    }

    /** A copy that may be changed; empty for anything but a list. */
    public static List<Object> items(@Nullable Object plain) {
        return plain instanceof List<?> list ? new ArrayList<>(list) : new ArrayList<>();
    }

    /** A copy of a map with one key set, or taken out where the value is null. */
    public static Map<String, Object> with(@Nullable Object plain, String key, @Nullable Object value) {
        Map<String, Object> copy = keys(plain);
        if (value == null) {
            copy.remove(key);
        } else {
            copy.put(key, value);
        }
        return copy;
    }
}
