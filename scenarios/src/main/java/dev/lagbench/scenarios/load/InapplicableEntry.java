package dev.lagbench.scenarios.load;

import dev.lagbench.settings.Origin;

/**
 * A key, a timeline entry or a line of {@code expect} that a scenario's model and game cannot take. Alone it is an error;
 * in a grid, another case may take it.
 *
 * @param isLine whether it is a whole entry or line, which a comparison names
 */
public record InapplicableEntry(String text, boolean isLine, Origin origin, String message) {
    public boolean isSameAs(InapplicableEntry other) {
        return text.equals(other.text) && origin.equals(other.origin);
    }
}
