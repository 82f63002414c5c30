package dev.lagbench.scenarios.load;

import dev.lagbench.game.GameType;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenarios.own.OwnCode;
import dev.lagbench.settings.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The JSON Schema of a scenario, for editors. It takes the keys of any model and game, in their usual spelling. */
final class Schema {
    /** Keys whose values a game's settings or a user's own code can add to. */
    private static final Set<Object> OWN_NAMES = Set.of("press", "hold", "body");

    private Schema() {}

    static Map<String, Object> build() {
        Map<Object, List<Object>> forms = new LinkedHashMap<>();
        for (GameType game : Registry.GAMES) {
            for (NetcodeType model : Registry.MODELS) {
                Map<String, Object> one =
                        ScenarioKeys.all(model, Registry.defaultRules(game)).schema();
                ((Map<?, ?>) one.getOrDefault("properties", Map.of()))
                        .forEach((key, form) -> forms.computeIfAbsent(key, unused -> new ArrayList<>())
                                .add(opened(key, form)));
            }
        }
        Map<Object, Object> properties = new LinkedHashMap<>();
        forms.forEach((key, all) -> {
            List<Object> distinct = all.stream().distinct().toList();
            properties.put(key, distinct.size() == 1 ? distinct.get(0) : Map.of("anyOf", distinct));
        });
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "Lagbench scenario");
        schema.put("type", "object");
        schema.put("properties", properties);
        schema.put("additionalProperties", false);
        return schema;
    }

    /** No schema knows the settings of a user's own code. */
    private static Object withAnyKeys(Setting<?> selector) {
        return new TreeMap<>(Map.of("type", "object", "required", List.of(selector.name())));
    }

    /** Lets in the commands and fields that a scenario's own abilities add, which no schema can know. */
    private static Object opened(Object key, Object schema) {
        if (schema instanceof List<?> list) {
            return list.stream().map(each -> opened(key, each)).toList();
        }
        if (!(schema instanceof Map<?, ?> map)) {
            return schema;
        }
        Map<Object, Object> opened = new LinkedHashMap<>();
        map.forEach((inner, value) -> opened.put(inner, opened(inner, value)));
        if ((key.equals(ScenarioKeys.GAME) || key.equals(ScenarioKeys.NETCODE))
                && opened.get("anyOf") instanceof List<?> forms) {
            opened.put(
                    "anyOf",
                    Stream.concat(forms.stream(), OwnCode.SELECTORS.stream().map(Schema::withAnyKeys))
                            .toList());
        } else if (OWN_NAMES.contains(key) && (opened.containsKey("enum") || opened.containsKey("not"))) {
            opened.remove("not");
            opened.put("examples", Objects.requireNonNullElse(opened.remove("enum"), List.of()));
            opened.put("type", "string");
        } else if (key.equals("commands") || key.equals("tolerance")) {
            opened.remove("additionalProperties", false);
        }
        return opened;
    }
}
