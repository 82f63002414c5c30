package dev.lagbench.game;

/**
 * A game's steps. One instance serves both ends, every player and every thread, so whatever has to last from one step
 * to the next belongs in a declared {@link Field}.
 */
@FunctionalInterface
public interface Game {
    /** Moves one player on by one tick. It is predicted, so it may run many times for the same tick. */
    void step(State me, Controls controls, Step step);

    /** Runs once per server tick, after the players' steps, and never on a client. */
    default void world(World world) {}

    /** Finishes a player's first state. The position is already set. */
    default void spawn(State me, Start start) {}
}
