package dev.lagbench.link.config;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Problem;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads and writes a {@code network} block. Each layer is split into its two directions as it is read, so a later
 * layer's plain key beats an earlier one's {@code up}.
 */
final class NetworkType implements Type<Network> {
    private static final Block KEYS = NetworkKeys.BLOCK;
    private static final Setting<Values> UP =
            Setting.of("up", new OneWay(), Values.NONE, "Keys for the way from client to server alone.");
    private static final Setting<Values> DOWN =
            Setting.of("down", new OneWay(), Values.NONE, "Keys for the way from server to client alone.");

    static final Block BLOCK = Shorthands.BLOCK
            .and(Transport.BLOCK)
            .and(List.of(UP, DOWN))
            .suchAs("network: { preset: 4g, latency: 100ms }");

    private final boolean whole;

    NetworkType(boolean whole) {
        this.whole = whole;
    }

    @Override
    public Network read(Tree tree, Reading reading) {
        if (isOff(tree)) {
            return new Network(Values.RESET, Values.RESET);
        }
        Values values = BLOCK.read(tree, reading);
        Values both = values.without(UP).without(DOWN).without(Transport.KEY).without(Transport.NAGLE);
        Values connection = keep(Transport.KEY, values, keep(Transport.NAGLE, values, Values.NONE));
        return new Network(
                Shorthands.expand(both, values.get(UP).without(Transport.NAGLE), Direction.UP),
                Shorthands.expand(both, values.get(DOWN).without(Transport.NAGLE), Direction.DOWN),
                keep(Transport.NAGLE, values.get(UP), connection),
                keep(Transport.NAGLE, values.get(DOWN), connection));
    }

    private static <T> Values keep(Setting<T> key, Values from, Values into) {
        return from.has(key) ? into.with(key, from.get(key), from.origin(key)) : into;
    }

    private static boolean isOff(Tree tree) {
        return tree instanceof Tree.Text text && Set.of("off", "false").contains(Names.fold(text.text()));
    }

    private static Map<String, Object> orOff(Map<String, Object> schema) {
        return Map.of("anyOf", List.of(schema, Map.of("enum", List.of("off", false))));
    }

    @Override
    public Network layer(Network below, Network above) {
        return new Network(
                KEYS.layer(below.values(Direction.UP), above.values(Direction.UP)),
                KEYS.layer(below.values(Direction.DOWN), above.values(Direction.DOWN)),
                Transport.BLOCK.layer(below.connection(Direction.UP), above.connection(Direction.UP)),
                Transport.BLOCK.layer(below.connection(Direction.DOWN), above.connection(Direction.DOWN)));
    }

    @Override
    public void validate(Network network, Reading reading) {
        if (!whole) {
            return;
        }
        // A key for both directions is wrong once, not twice.
        Reading both = new Reading(reading.tickRate());
        for (Direction direction : Direction.values()) {
            if (TraceKeys.check(network.values(direction), both)) {
                KEYS.validate(network.values(direction), both);
            }
        }
        for (Problem problem : new LinkedHashSet<>(both.problems())) {
            reading.problem(problem.origin(), problem.message());
        }
    }

    @Override
    public Object write(Network network) {
        Map<String, Object> up = write(network, Direction.UP);
        Map<String, Object> down = write(network, Direction.DOWN);
        Map<String, Object> written = new LinkedHashMap<>(up);
        written.entrySet().retainAll(down.entrySet());
        up.keySet().removeAll(written.keySet());
        down.keySet().removeAll(written.keySet());
        if (!up.isEmpty()) {
            written.put(UP.name(), up);
        }
        if (!down.isEmpty()) {
            written.put(DOWN.name(), down);
        }
        return written;
    }

    private Map<String, Object> write(Network network, Direction direction) {
        Map<String, Object> written = new LinkedHashMap<>(write(KEYS, network.values(direction)));
        written.putAll(write(Transport.BLOCK, network.connection(direction)));
        return written;
    }

    private Map<String, Object> write(Block keys, Values values) {
        return whole ? keys.writeKeys(values) : keys.writeGiven(values);
    }

    @Override
    public String describe() {
        return BLOCK.describe() + ", or off";
    }

    @Override
    public Map<String, Object> schema() {
        return orOff(BLOCK.schema());
    }

    /** What stands under {@code up} or {@code down}. */
    private static final class OneWay implements Type<Values> {
        private static final Block ONE_WAY = Shorthands.BLOCK.and(List.of(Transport.NAGLE));

        @Override
        public Values read(Tree tree, Reading reading) {
            if (tree instanceof Tree.Keys keys
                    && keys.entries().stream()
                            .anyMatch(entry -> Names.fold(entry.key()).equals(Transport.KEY.name()))) {
                throw new BadValue("both directions share one connection; write 'transport' directly under 'network'");
            }
            return isOff(tree) ? Values.RESET : ONE_WAY.read(tree, reading);
        }

        @Override
        public Object write(Values values) {
            return KEYS.writeGiven(values);
        }

        @Override
        public String describe() {
            return "a block with any of the other keys but transport, or off";
        }

        @Override
        public Map<String, Object> schema() {
            return orOff(ONE_WAY.schema());
        }
    }
}
