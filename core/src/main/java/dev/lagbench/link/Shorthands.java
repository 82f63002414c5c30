package dev.lagbench.link;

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

    private static final List<Setting<?>> ALL = List.of(PRESET);

    /** What may be written for one direction. */
    static final Block BLOCK = NetworkKeys.BLOCK.and(ALL);

    private Shorthands() {}

    /** One direction of one layer, from its keys for both ways and its own. Plain keys win over all shorthands. */
    static Values expand(Values both, Values own, Direction direction) {
        Values values = Values.NONE;
        for (Values above : List.of(meaning(both, direction), meaning(own, direction), plain(both), plain(own))) {
            values = NetworkKeys.BLOCK.layer(values, above);
        }
        return values;
    }

    private static Values meaning(Values written, Direction direction) {
        return written.has(PRESET) ? written.get(PRESET).values(direction, written.origin(PRESET)) : Values.NONE;
    }

    private static Values plain(Values written) {
        Values plain = written;
        for (Setting<?> shorthand : ALL) {
            plain = plain.without(shorthand);
        }
        return plain;
    }
}
