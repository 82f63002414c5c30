package dev.lagbench.study;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A setting that differs from the baseline's, by its dotted path. A side that lacks it reads "unset". */
public record SettingChange(String key, String before, String after) {
    private static final String UNSET = "unset";

    static List<SettingChange> between(Map<String, Object> before, Map<String, Object> after) {
        Map<String, String> old = new LinkedHashMap<>();
        Map<String, String> now = new LinkedHashMap<>();
        before.forEach((key, value) -> flatten(key, value, old));
        after.forEach((key, value) -> flatten(key, value, now));
        return Stream.concat(now.keySet().stream(), old.keySet().stream())
                .distinct()
                .map(key -> new SettingChange(key, old.getOrDefault(key, UNSET), now.getOrDefault(key, UNSET)))
                .filter(change -> !change.before.equals(change.after))
                .toList();
    }

    private static void flatten(String path, @Nullable Object value, Map<String, String> flat) {
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> flatten(path + "." + key, item, flat));
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                flatten(path + "." + (i + 1), list.get(i), flat);
            }
        } else if (value instanceof Number number) {
            flat.put(
                    path, new BigDecimal(number.toString()).stripTrailingZeros().toPlainString());
        } else {
            flat.put(path, String.valueOf(value));
        }
    }
}
