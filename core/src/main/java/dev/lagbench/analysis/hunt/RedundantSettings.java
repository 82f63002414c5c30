package dev.lagbench.analysis.hunt;

import dev.lagbench.scenario.PlainSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Leaves out the settings that only repeat a default, so that a find is short. */
final class RedundantSettings {
    /** Shrinking edits these, and readers look for them. */
    private static final Set<String> KEPT = Set.of("name", "duration", "runs", "seed", "model", "count");

    /** Without one of these, the loader would start some other program, or the same in another folder. */
    private static final Set<String> CODE = Set.of("command", "folder", "source", "class", "classpath");

    private final ScenarioSource scenarioSource;
    private final Map<String, Object> meaning;

    private RedundantSettings(ScenarioSource scenarioSource, Map<String, Object> meaning) {
        this.scenarioSource = scenarioSource;
        this.meaning = meaning;
    }

    /** The loader is the judge: a key goes only if the scenario resolves to the same without it. */
    static Map<String, Object> of(Map<String, Object> settings, ScenarioSource scenarioSource) {
        return scenarioSource
                .load(settings)
                .map(whole -> PlainSettings.keys(
                        new RedundantSettings(scenarioSource, whole.settings()).pruned(settings, PlainSettings::keys)))
                .orElse(settings);
    }

    /** {@code inPlace} gives the whole scenario with another value where this one stands. */
    private Object pruned(Object value, Function<Object, Map<String, Object>> inPlace) {
        if (value instanceof List<?>) {
            List<Object> items = PlainSettings.items(value);
            for (int i = 0; i < items.size(); i++) {
                int index = i;
                items.set(i, pruned(items.get(i), other -> {
                    List<Object> changed = new ArrayList<>(items);
                    changed.set(index, other);
                    return inPlace.apply(changed);
                }));
            }
            return items;
        }
        return value instanceof Map<?, ?> ? prunedKeys(PlainSettings.keys(value), inPlace) : value;
    }

    private Object prunedKeys(Map<String, Object> keys, Function<Object, Map<String, Object>> inPlace) {
        for (Map.Entry<String, Object> entry : PlainSettings.keys(keys).entrySet()) {
            String key = entry.getKey();
            if (KEPT.contains(key) || CODE.contains(key)) {
                continue;
            }
            if (!key.equals("players") && means(inPlace.apply(PlainSettings.with(keys, key, null)))) {
                keys.remove(key);
            } else {
                keys.put(key, pruned(entry.getValue(), other -> inPlace.apply(PlainSettings.with(keys, key, other))));
            }
        }
        return keys;
    }

    private boolean means(Map<String, Object> settings) {
        return scenarioSource
                .load(settings)
                .filter(loaded -> loaded.settings().equals(meaning))
                .isPresent();
    }
}
