package dev.lagbench.settings;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The keys of one {@link Block} that were given, with their typed values. Immutable. */
public final class Values {
    /** No key given: every setting reads as its default. */
    public static final Values NONE = new Values(Map.of(), Origin.DEFAULT, false);

    /** No key given, and earlier layers hidden: every setting goes back to its default. */
    public static final Values RESET = new Values(Map.of(), Origin.DEFAULT, true);

    /** A value and where it was written. */
    record Given(Object value, Origin origin) {}

    final Map<String, Given> given;
    /** Whether this hides earlier layers, as {@code loss: 5%} does, where a block would merge with them. */
    final boolean replaces;

    private final Origin origin;

    Values(Map<String, Given> given, Origin origin, boolean replaces) {
        this.given = given;
        this.origin = origin;
        this.replaces = replaces;
    }

    /** The given value, or else the default. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(() -> new IllegalStateException(setting.name() + " has no value"));
    }

    /** The given value, or else the default if there is one. */
    @SuppressWarnings("unchecked") // Only the setting's own type makes the value under its name.
    public <T> Optional<T> find(Setting<T> setting) {
        Given found = given.get(setting.name());
        return found == null ? Optional.ofNullable(setting.fallback()) : Optional.of((T) found.value());
    }

    /** A duration in nanoseconds. One that is unlimited is {@code Long.MAX_VALUE}. */
    public long nanos(Setting<Double> setting) {
        return get(setting).longValue();
    }

    /** A whole number. One that is unlimited is {@code Integer.MAX_VALUE}. */
    public int count(Setting<Double> setting) {
        return get(setting).intValue();
    }

    /** Whether the key was given, rather than left to its default. */
    public boolean has(Setting<?> setting) {
        return given.containsKey(setting.name());
    }

    /** Whether laying this over other values would change nothing. */
    public boolean isEmpty() {
        return given.isEmpty() && !replaces;
    }

    public <T> Values with(Setting<T> setting, T value) {
        return with(setting, value, origin);
    }

    public <T> Values with(Setting<T> setting, T value, Origin written) {
        Map<String, Given> more = new LinkedHashMap<>(given);
        more.put(setting.name(), new Given(value, written));
        return new Values(more, origin, replaces);
    }

    public Values without(Setting<?> setting) {
        Map<String, Given> fewer = new LinkedHashMap<>(given);
        fewer.remove(setting.name());
        return new Values(fewer, origin, replaces);
    }

    public Origin origin() {
        return origin;
    }

    /** Where the key was written, or else where its block was. */
    public Origin origin(Setting<?> setting) {
        Given found = given.get(setting.name());
        return found == null ? origin : found.origin();
    }
}
