package dev.lagbench.link;

import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A netem line, as plain keys.
 *
 * @param named only the keys that the line names
 * @param whole those, with every other key that netem governs at netem's default
 */
record Netem(String text, Values named, Values whole) {
    static final Type<Netem> TYPE = new NetemType();

    private static Keys switchedOff(Origin origin) {
        Keys keys = new Keys(origin).set("ordered", "true").set("queue", QueueSize.DEFAULT.toString());
        for (String key : "delay jitter loss duplicate reorder bandwidth corrupt limit slot".split(" ", -1)) {
            keys.set(key, "off");
        }
        return keys;
    }

    private static final class NetemType implements Type<Netem> {
        @Override
        public Netem read(Tree tree, Reading reading) {
            String text = tree instanceof Tree.Items lines
                    ? lines.items().stream().map(this::textOf).collect(Collectors.joining("\n"))
                    : textOf(tree);
            Keys off = switchedOff(tree.origin());
            if (Set.of("off", "false").contains(Names.fold(text))) {
                return new Netem(text, Values.NONE, off.read());
            }
            Keys keys = new Keys(tree.origin()).set("limit", "1000");
            NetemParser.parse(text, keys::set);
            Values named = keys.read();
            return new Netem(text, named, NetworkKeys.BLOCK.layer(off.read(), named));
        }

        @Override
        public Object write(Netem value) {
            return value.text();
        }

        @Override
        public String describe() {
            return "netem's options, such as 'delay 50ms 10ms loss 1%', a whole tc line, or off";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", List.of("string", "array", "boolean"));
        }
    }
}
