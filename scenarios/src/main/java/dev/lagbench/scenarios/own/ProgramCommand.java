package dev.lagbench.scenarios.own;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.List;
import java.util.Map;

/** A program and its arguments. It has to be a list, since no shell is there to split a line. */
record ProgramCommand() implements Type<List<String>> {
    @Override
    public List<String> read(Tree tree, Reading reading) {
        if (!(tree instanceof Tree.Items list) || list.items().isEmpty()) {
            throw new BadValue("expected " + describe());
        }
        return list.items().stream().map(this::word).toList();
    }

    private String word(Tree tree) {
        if (tree instanceof Tree.Text word && word.text().indexOf('\0') < 0) {
            return word.text();
        }
        throw new BadValue("expected " + describe());
    }

    @Override
    public Object write(List<String> value) {
        return value;
    }

    @Override
    public String describe() {
        return "a list of a program and its arguments, such as [node, game.mjs]";
    }

    @Override
    public Map<String, Object> schema() {
        return Map.of("type", "array", "minItems", 1, "items", Map.of("type", List.of("string", "number", "boolean")));
    }
}
