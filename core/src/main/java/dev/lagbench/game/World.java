package dev.lagbench.game;

/** Every player, as the world step sees them. */
public interface World {
    long tick();

    /** To read. A change goes through {@link #grant}, so that netcode and causes know of it. */
    Crowd players();

    void grant(int player, Change change);
}
