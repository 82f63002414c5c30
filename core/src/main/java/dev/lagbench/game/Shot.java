package dev.lagbench.game;

/**
 * What one end found of a shot.
 *
 * @param hit the player whom it hit, or {@link Step#NOBODY}
 * @param shooter their state as they fired
 * @param view the players that it was cast at
 */
public record Shot(int hit, State shooter, View view) {}
