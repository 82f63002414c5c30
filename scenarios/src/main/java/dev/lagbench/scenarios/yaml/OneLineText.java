package dev.lagbench.scenarios.yaml;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;

/** One line of the user's own text. */
public record OneLineText(int longest) implements Type<String> {
    @Override
    public String read(Tree tree, Reading reading) {
        String text = textOf(tree);
        if (text.length() > longest || text.chars().anyMatch(Character::isISOControl)) {
            throw new BadValue("expected " + describe());
        }
        return text;
    }

    @Override
    public Object write(String value) {
        return value;
    }

    @Override
    public String describe() {
        return "one line of up to " + longest + " characters";
    }
}
