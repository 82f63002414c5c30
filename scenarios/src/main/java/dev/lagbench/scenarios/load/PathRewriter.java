package dev.lagbench.scenarios.load;

import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.scenarios.programs.ProgramKeys;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rewrites the paths in resolved settings, so that they name the same files from another folder. */
public final class PathRewriter {
    private final Path from;
    private final @Nullable Path to;

    private PathRewriter(Path from, @Nullable Path to) {
        this.from = from.toAbsolutePath().normalize();
        this.to = to;
    }

    /** With paths that hold from anywhere. {@code from} is the folder that they start at now. */
    public static Map<String, Object> absolute(Map<String, Object> settings, Path from) {
        return new PathRewriter(from, null).of(settings);
    }

    /** With paths from a folder directly under {@code parent}, which exists. */
    public static Map<String, Object> under(Path parent, Map<String, Object> settings, Path from) throws IOException {
        Path named = parent.toAbsolutePath().normalize();
        // Behind a link, '..' leads somewhere else.
        boolean linked = !named.toRealPath().equals(named.toRealPath(LinkOption.NOFOLLOW_LINKS));
        return new PathRewriter(
                        from, linked ? null : named.resolve(UUID.randomUUID().toString()))
                .of(settings);
    }

    private Map<String, Object> of(Map<String, Object> settings) {
        Map<String, Object> moved = PlainSettings.keys(settings);
        moved.replaceAll((key, value) -> key.equals(ScenarioKeys.GAME) || key.equals(ScenarioKeys.NETCODE)
                ? code(value)
                : key.equals(ProgramKeys.PROGRAMS.name()) ? programs(value) : traces(value));
        return moved;
    }

    private Object programs(Object block) {
        Map<String, Object> keys = PlainSettings.keys(block);
        List.of("server", "client").forEach(role -> keys.computeIfPresent(role, (key, program) -> code(program)));
        return keys;
    }

    private Object code(Object block) {
        if (!(block instanceof Map<?, ?>)) {
            return block;
        }
        Map<String, Object> keys = PlainSettings.keys(block);
        if (keys.containsKey(OwnCode.COMMAND.name())) {
            keys.putIfAbsent(OwnCode.FOLDER.name(), ".");
        }
        keys.computeIfPresent(OwnCode.FOLDER.name(), (key, path) -> moved(path));
        keys.computeIfPresent(OwnCode.SOURCE.name(), (key, path) -> moved(path));
        keys.computeIfPresent(
                OwnCode.CLASSPATH.name(),
                (key, paths) ->
                        PlainSettings.items(paths).stream().map(this::moved).toList());
        return keys;
    }

    private Object traces(Object value) {
        if (value instanceof List<?>) {
            return new ArrayList<>(
                    PlainSettings.items(value).stream().map(this::traces).toList());
        }
        if (!(value instanceof Map<?, ?>)) {
            return value;
        }
        Map<String, Object> keys = PlainSettings.keys(value);
        keys.replaceAll((key, inner) -> key.equals("trace") ? trace(inner) : traces(inner));
        return keys;
    }

    private Object trace(Object value) {
        if (!(value instanceof Map<?, ?>)) {
            return value.equals("off") ? value : moved(value);
        }
        Map<String, Object> keys = PlainSettings.keys(value);
        keys.computeIfPresent("file", (key, path) -> trace(path));
        return keys;
    }

    private String moved(Object path) {
        Path whole = from.resolve(path.toString()).normalize();
        boolean reachable = to != null && Objects.equals(to.getRoot(), whole.getRoot());
        return (reachable ? Objects.requireNonNull(to).relativize(whole) : whole)
                .toString()
                .replace('\\', '/');
    }
}
