package dev.lagbench.scenarios.sweep;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One {@code --vary}: a key, and the values that it takes in turn. */
public record Axis(String key, List<String> values) {
    /** Reads {@code KEY=A,B,C}, where an item may be {@code LO..HI:STEP}. */
    public static Axis parse(String assignment) {
        Origin origin = Origin.of("--vary " + assignment);
        int equals = assignment.indexOf('=');
        if (equals < 0) {
            throw new BadScenario(origin, "expected KEY=A,B,C or KEY=LO..HI:STEP, such as network.loss=1%,5%");
        }
        List<String> values = new ArrayList<>();
        for (String item : items(assignment.substring(equals + 1))) {
            if (item.isEmpty()) {
                throw new BadScenario(origin, "a value is missing; write KEY=A,B,C with no space after a comma");
            }
            // With no step, a range is one value, as 'every' takes.
            Optional<SteppedRange> span = item.contains(":") ? SteppedRange.of(item, origin) : Optional.empty();
            values.addAll(span.map(range -> range.steps(Grid.MOST_CASES)).orElse(List.of(item)));
            if (values.size() > Grid.MOST_CASES) {
                throw new BadScenario(origin, "too many values; the limit is " + Grid.MOST_CASES);
            }
        }
        return new Axis(assignment.substring(0, equals).strip(), List.copyOf(values));
    }

    /** Splits at the commas outside brackets and quotes. */
    private static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char c = list.charAt(i);
            if ((c == '"' || c == '\'') && list.substring(start, i).isBlank()) {
                i = Math.max(i, list.indexOf(c, i + 1));
            } else if (c == '[' || c == '{') {
                depth++;
            } else if (c == ']' || c == '}') {
                depth--;
            } else if (c == ',' && depth == 0) {
                items.add(list.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(list.substring(start).strip());
        return items;
    }

    SettingOverride at(String value) {
        return new SettingOverride(key, value, "--vary " + key + "=" + value);
    }

    boolean isOver(String other) {
        return Names.fold(key).equals(Names.fold(other));
    }
}
