package dev.lagbench.game;

import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;

/** A game that scenarios can name, with its settings. */
public interface GameType {
    /** What reports and messages call it. */
    default String name() {
        return getClass().getSimpleName();
    }

    /** One line for {@code bench list}. */
    default String help() {
        return "Your own.";
    }

    /** The game's own keys under {@code game:}. */
    default Block settings() {
        return Block.of();
    }

    /** Whether prediction checks are off unless a scenario asks for them, as they are for the built-in games. */
    default boolean trusted() {
        return false;
    }

    /** Declares the game's state, inputs, commands and events, and returns its steps. */
    Game create(Values settings, Declarations declare);
}
