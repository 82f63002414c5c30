package dev.lagbench.reports.text;

import dev.lagbench.reports.document.Terminal;
import java.util.regex.Pattern;

/** Keeps text from being read as Markdown or HTML. */
public final class MarkdownRenderer {
    /** An underscore within a word is no emphasis, so the names of metrics stay readable. */
    private static final Pattern ACTIVE =
            Pattern.compile("[\\\\`*\\[\\]<>|~&$@#]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=\\S)|(?<=(?i)www)\\.");

    private MarkdownRenderer() {}

    /** The text on one line, fit for a heading, a list item or a table's cell. */
    public static String text(String text) {
        return ACTIVE.matcher(Terminal.safe(text)).replaceAll("\\\\$0");
    }
}
