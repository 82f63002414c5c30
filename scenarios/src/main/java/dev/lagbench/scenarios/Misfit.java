package dev.lagbench.scenarios;

import dev.lagbench.settings.Origin;

/**
 * A key, or a line of {@code expect}, that a scenario's model and game cannot take. Alone it is an error; in a grid,
 * another case may take it.
 */
record Misfit(String text, boolean isExpectation, Origin origin, String message) {
    boolean isSameAs(Misfit other) {
        return text.equals(other.text) && origin.equals(other.origin);
    }
}
