package dev.lagbench.game;

/** Every player, as the world step sees them. */
public interface World {
    long tick();

    /** To read. A change goes through {@link #grant}, so that netcode and causes know of it. */
    Crowd players();

    void grant(int player, Change change);

    /**
     * Hands an entity to a player from the next tick on, or to {@link Step#NOBODY}, whoever had it. A player who has no
     * room for it lets go of another.
     */
    void control(int entity, int player);
}
