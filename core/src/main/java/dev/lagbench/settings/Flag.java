package dev.lagbench.settings;

import java.util.List;
import java.util.Map;

/** True or false. */
public enum Flag implements Type<Boolean> {
    TYPE;

    @Override
    public Boolean read(Tree tree, Reading reading) {
        String text = textOf(tree);
        return switch (Names.fold(text)) {
            case "true", "on", "yes" -> true;
            case "false", "off", "no" -> false;
            default -> throw new BadValue("cannot read '" + text + "'; expected " + describe());
        };
    }

    @Override
    public Object write(Boolean value) {
        return value;
    }

    @Override
    public String describe() {
        return "true or false";
    }

    @Override
    public Map<String, Object> schema() {
        return Map.of("enum", List.of(true, false, "on", "off"));
    }
}
