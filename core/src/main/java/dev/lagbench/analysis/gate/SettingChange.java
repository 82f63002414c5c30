package dev.lagbench.analysis.gate;

import dev.lagbench.game.GameSettings;
import dev.lagbench.game.GameType;
import dev.lagbench.link.config.Network;
import dev.lagbench.scenario.Registry;
import dev.lagbench.settings.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A setting that differs from the baseline's, by its dotted path. A side that lacks it reads "unset". */
public record SettingChange(String key, String before, String after) {
    private static final String UNSET = "unset";

    /** Every link has the same defaults, whoever has it and in whichever direction. */
    private static final String LINK = "^(players\\.\\d+\\.)?network\\.((up|down)\\.)?";

    /** Whether it can change what the game does. */
    boolean changesPlay() {
        return !key.matches("(name|seed|runs|gate|hunt|(players\\.\\d+\\.)?expect)(\\..*)?");
    }

    static List<SettingChange> between(Map<String, Object> before, Map<String, Object> after) {
        Map<String, Object> defaults = defaults(after);
        return inside("", before, after)
                .filter(change -> !change.before.equals(UNSET)
                        || !change.after.equals(text(find(defaults, change.key.replaceFirst(LINK, "network.")))))
                .toList();
    }

    /** Those of the link and of a built-in model and game. A key that is new since the baseline, and has its default, changes nothing. */
    private static Map<String, Object> defaults(Map<String, Object> settings) {
        GameType game = Registry.GAMES.stream()
                .filter(each -> each.name().equals(find(settings, "game.name")))
                .findFirst()
                .orElse(Registry.DEFAULT_GAME);
        Map<String, Object> defaults =
                new HashMap<>(Map.of("game", GameSettings.of(game).writeKeys(Values.NONE)));
        defaults.put("network", Network.TYPE.write(Network.NONE));
        Registry.MODELS.stream()
                .filter(model -> model.name().equals(find(settings, "netcode.model")))
                .forEach(model -> defaults.put(
                        "netcode", model.block(Registry.defaultRules(game)).writeKeys(Values.NONE)));
        return defaults;
    }

    private static @Nullable Object find(Map<String, Object> settings, String path) {
        Object found = settings;
        for (String key : path.split("\\.", -1)) {
            found = found instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return found;
    }

    private static Stream<SettingChange> inside(String prefix, Map<?, ?> before, Map<?, ?> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .flatMap(key -> at(prefix + key, before.get(key), after.get(key)));
    }

    /** A value that changed its form, as from a rate to a block, is one change. */
    private static Stream<SettingChange> at(String path, @Nullable Object before, @Nullable Object after) {
        if (before instanceof Map<?, ?> old && after instanceof Map<?, ?> now) {
            return inside(path + ".", old, now);
        }
        if (before instanceof List<?> old && after instanceof List<?> now) {
            return inside(path + ".", numbered(old), numbered(now));
        }
        return Stream.of(new SettingChange(path, text(before), text(after)))
                .filter(change -> !change.before.equals(change.after));
    }

    private static Map<Integer, Object> numbered(List<?> items) {
        Map<Integer, Object> numbered = new LinkedHashMap<>();
        items.forEach(item -> numbered.put(numbered.size() + 1, item));
        return numbered;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + text(entry.getValue()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(SettingChange::text).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Number number) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
        }
        return value == null ? UNSET : value.toString();
    }
}
