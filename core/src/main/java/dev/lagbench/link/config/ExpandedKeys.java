package dev.lagbench.link.config;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The plain keys that a shorthand stands for, as a user would write them, so that they meet the same checks. */
final class ExpandedKeys {
    private final Map<String, Tree> keys = new LinkedHashMap<>();
    private final Origin origin;

    /** The origin is the shorthand's. */
    ExpandedKeys(Origin origin) {
        this.origin = origin;
    }

    /** Sets a key to a single value, or to a block given as names and values in turn. */
    ExpandedKeys set(String key, String... words) {
        List<Tree.Entry> entries = new ArrayList<>();
        for (int i = 1; i < words.length; i += 2) {
            entries.add(new Tree.Entry(words[i - 1], origin, new Tree.Text(words[i], origin)));
        }
        keys.put(key, entries.isEmpty() ? new Tree.Text(words[0], origin) : new Tree.Keys(entries, origin));
        return this;
    }

    /** Throws {@link BadValue} for a value that its key cannot take. */
    Values read() {
        List<Tree.Entry> entries = new ArrayList<>();
        keys.forEach((key, value) -> entries.add(new Tree.Entry(key, origin, value)));
        Reading reading = new Reading(1);
        Values values = NetworkKeys.BLOCK.read(new Tree.Keys(entries, origin), reading);
        if (!reading.problems().isEmpty()) {
            throw new BadValue(reading.problems().get(0).message());
        }
        return values;
    }
}
