package dev.lagbench.settings;

import org.jspecify.annotations.Nullable;

/**
 * One key, declared once. Parsing, errors, the resolved scenario, the schema and the reference all come from here.
 *
 * @param fallback the default, or null where the key may be absent
 */
public record Setting<T>(
        String name, Type<T> type, @Nullable T fallback, String help) {
    public static <T> Setting<T> of(String name, Type<T> type, T fallback, String help) {
        return new Setting<>(name, type, fallback, help);
    }

    /** A block of keys, each with a default of its own. */
    public static Setting<Values> of(String name, Block block, String help) {
        return new Setting<>(name, block, block.defaults(), help);
    }

    public static <T> Setting<T> optional(String name, Type<T> type, String help) {
        return new Setting<>(name, type, null, help);
    }

    /** The same key with another default. */
    public Setting<T> withFallback(@Nullable T other) {
        return new Setting<>(name, type, other, help);
    }
}
