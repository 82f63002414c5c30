package dev.lagbench.game;

/**
 * Where and how a player begins.
 *
 * @param heading in radians; 0 faces +z and a quarter turn faces +x
 * @param speed along the heading, in m/s
 * @param body one of the game's kinds of body
 */
public record Start(double x, double z, double heading, double speed, String body) {}
