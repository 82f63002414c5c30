package dev.lagbench.settings;

/**
 * Where a value was written.
 *
 * @param source a file's name, or a command-line option as typed
 * @param line from 1, or 0 where the source has no lines
 * @param column from 1
 * @param text the line itself
 */
public record Origin(String source, int line, int column, String text) {
    /** The origin of a value that nobody wrote. */
    public static final Origin DEFAULT = of("a default");

    public static Origin of(String source) {
        return new Origin(source, 0, 0, "");
    }
}
