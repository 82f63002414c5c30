package dev.lagbench.link.config;

import dev.lagbench.settings.Block;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;

/**
 * The keys that stand for others. They are expanded as their layer is read, so nothing later meets them, and a resolved
 * scenario holds what they stood for.
 */
final class Shorthands {
    private static final Setting<Preset> PRESET =
            Setting.optional("preset", Preset.TYPE, "A named link, such as 4g. Keys written beside it win.");

    private static final Setting<NetemShorthand> NETEM = Setting.optional(
            "netem",
            NetemShorthand.TYPE,
            "A tc netem line for each direction, with its meanings. Keys written beside it win.");

    private static final List<Setting<?>> ALL = List.of(PRESET, NETEM);

    /** What may be written for one direction. */
    static final Block BLOCK = NetworkKeys.BLOCK.and(ALL).suchAs("up: { preset: 4g, loss: 1% }");

    private Shorthands() {}

    /** One direction of one layer, from its keys for both ways and its own. Plain keys win over all shorthands. */
    static Values expand(Values both, Values own, Direction direction) {
        Values values = Values.NONE;
        for (Values above : List.of(
                preset(both, direction),
                netem(both, both.has(PRESET)),
                TraceKeys.meaning(both),
                preset(own, direction),
                netem(own, both.has(PRESET) || own.has(PRESET)),
                TraceKeys.meaning(own),
                plain(both),
                plain(own))) {
            values = NetworkKeys.BLOCK.layer(values, above);
        }
        return values;
    }

    private static Values preset(Values written, Direction direction) {
        return written.has(PRESET) ? written.get(PRESET).values(direction, written.origin(PRESET)) : Values.NONE;
    }

    /** A line is the whole link, as after 'tc qdisc replace', unless its own layer gives it a preset to lie on. */
    private static Values netem(Values written, boolean onPreset) {
        return written.find(NETEM)
                .map(onPreset ? NetemShorthand::named : NetemShorthand::whole)
                .orElse(Values.NONE);
    }

    private static Values plain(Values written) {
        Values plain = written;
        for (Setting<?> shorthand : ALL) {
            plain = plain.without(shorthand);
        }
        return plain;
    }
}
