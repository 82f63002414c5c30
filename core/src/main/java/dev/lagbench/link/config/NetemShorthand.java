package dev.lagbench.link.config;

import dev.lagbench.link.netem.NetemParser;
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
record NetemShorthand(String text, Values named, Values whole) {
    static final Type<NetemShorthand> TYPE = new NetemType();

    private static ExpandedKeys switchedOff(Origin origin) {
        ExpandedKeys keys = new ExpandedKeys(origin)
                .set("ordered", "true")
                .set("queue", QueueSize.DEFAULT.toString())
                .set("bandwidth_at", "sender");
        for (String key : "delay jitter loss duplicate reorder bandwidth corrupt limit slot".split(" ", -1)) {
            keys.set(key, "off");
        }
        return keys;
    }

    private static final class NetemType implements Type<NetemShorthand> {
        @Override
        public NetemShorthand read(Tree tree, Reading reading) {
            String text = tree instanceof Tree.Items lines
                    ? lines.items().stream().map(this::textOf).collect(Collectors.joining("\n"))
                    : textOf(tree);
            ExpandedKeys off = switchedOff(tree.origin());
            if (Set.of("off", "false").contains(Names.fold(text))) {
                return new NetemShorthand(text, Values.NONE, off.read());
            }
            ExpandedKeys keys = new ExpandedKeys(tree.origin()).set("limit", "1000");
            NetemParser.parse(text, keys::set);
            Values named = keys.read();
            return new NetemShorthand(text, named, NetworkKeys.BLOCK.layer(off.read(), named));
        }

        @Override
        public Object write(NetemShorthand value) {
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
