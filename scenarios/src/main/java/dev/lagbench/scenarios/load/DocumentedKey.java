package dev.lagbench.scenarios.load;

import dev.lagbench.link.config.Network;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.NamedBlocks;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * One key, as the reference shows it.
 *
 * @param path dotted, with {@code N} for a list item and {@code NAME} for a name that the user chooses
 * @param takes what may be written
 * @param fallback the default as it is written, or empty where there is none or the keys under it have their own
 */
public record DocumentedKey(String path, String takes, String fallback, String help) {
    /** The keys of a block, each followed by those under it. */
    static List<DocumentedKey> under(String prefix, Block block) {
        List<DocumentedKey> keys = new ArrayList<>();
        for (Setting<?> setting : block.settings()) {
            String path = prefix + setting.name();
            keys.add(new DocumentedKey(path, setting.type().describe(), fallback(setting), setting.help()));
            keys.addAll(inside(path, setting.type()));
        }
        return keys;
    }

    private static List<DocumentedKey> inside(String path, Type<?> type) {
        if (type instanceof ListOf<?> list) {
            return inside(path + ".N", list.item());
        }
        if (type instanceof NamedBlocks named) {
            return under(path + ".NAME.", named.block());
        }
        if (path.equals(ScenarioKeys.NETWORK.name())) {
            return under(path + ".", Network.BLOCK);
        }
        return type instanceof Block block ? under(path + ".", block) : List.of();
    }

    private static <T> String fallback(Setting<T> setting) {
        T fallback = setting.fallback();
        Object written = fallback == null ? "" : setting.type().write(fallback);
        return written instanceof String || written instanceof Number || written instanceof Boolean
                ? written.toString()
                : "";
    }
}
