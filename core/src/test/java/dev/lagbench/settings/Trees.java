package dev.lagbench.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Trees from plain maps, lists and values. */
final class Trees {
    private Trees() {}

    static Tree of(Object value) {
        if (value instanceof Tree tree) {
            return tree;
        }
        if (value instanceof Map<?, ?> map) {
            return keys(map.entrySet().stream()
                    .flatMap(entry -> List.of(entry.getKey(), entry.getValue()).stream())
                    .toArray());
        }
        if (value instanceof List<?> list) {
            return new Tree.Items(list.stream().map(Trees::of).toList(), Origin.DEFAULT);
        }
        return new Tree.Text(value.toString(), Origin.DEFAULT);
    }

    static Tree keys(Object... keysAndValues) {
        List<Tree.Entry> entries = new ArrayList<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            entries.add(new Tree.Entry((String) keysAndValues[i], Origin.DEFAULT, of(keysAndValues[i + 1])));
        }
        return new Tree.Keys(entries, Origin.DEFAULT);
    }
}
