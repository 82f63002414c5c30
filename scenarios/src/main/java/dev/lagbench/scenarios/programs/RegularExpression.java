package dev.lagbench.scenarios.programs;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern that may be found anywhere in a line. */
record RegularExpression() implements Type<Pattern> {
    private static final int LONGEST = 1000;

    @Override
    public Pattern read(Tree tree, Reading reading) {
        // Spaces at either end are part of a pattern, so it is not stripped.
        if (!(tree instanceof Tree.Text text)
                || text.text().isBlank()
                || text.text().length() > LONGEST) {
            throw new BadValue("expected " + describe() + "; put it in single quotes if it has a colon or a bracket");
        }
        try {
            return Pattern.compile(text.text());
        } catch (PatternSyntaxException bad) {
            throw new BadValue("'" + text.text() + "' is not a regular expression: " + bad.getDescription()
                    + ". To match one of ( ) [ ] { } * + ? | as it is, put a backslash before it");
        }
    }

    @Override
    public Object write(Pattern value) {
        return value.pattern();
    }

    @Override
    public String describe() {
        return "a regular expression of up to " + LONGEST + " characters";
    }
}
