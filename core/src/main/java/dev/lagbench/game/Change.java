package dev.lagbench.game;

/** Something that the server does to a player. Under {@code intent} it is sent on, and applied by the client too. */
@FunctionalInterface
public interface Change {
    void apply(State player);
}
