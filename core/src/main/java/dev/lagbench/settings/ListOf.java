package dev.lagbench.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A list of values of one type. A later layer replaces it whole. */
public record ListOf<T>(String what, Type<T> item, int most) implements Type<List<T>> {
    @Override
    public List<T> read(Tree tree, Reading reading) {
        if (tree instanceof Tree.Text text && Set.of("", "off", "false").contains(Names.fold(text.text()))) {
            return List.of();
        }
        List<Tree> items = tree instanceof Tree.Items list ? list.items() : List.of(tree);
        if (items.size() > most) {
            throw new BadValue("has " + items.size() + " items; the limit is " + most);
        }
        List<T> values = new ArrayList<>();
        for (Tree each : items) {
            reading.read(what, item, each).ifPresent(values::add);
        }
        return List.copyOf(values);
    }

    @Override
    public Object write(List<T> value) {
        return value.stream().map(item::write).toList();
    }

    @Override
    public String describe() {
        return "a list of up to " + most;
    }

    @Override
    public Map<String, Object> schema() {
        return new TreeMap<>(Map.of("type", "array", "items", item.schema(), "maxItems", most));
    }

    @Override
    public void validate(List<T> value, Reading reading) {
        value.forEach(each -> item.validate(each, reading));
    }
}
