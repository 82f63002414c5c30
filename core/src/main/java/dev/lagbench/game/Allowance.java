package dev.lagbench.game;

/**
 * A setting of the game that would have let the server accept a press.
 *
 * @param key its dotted path below {@code game}
 * @param ticks the least duration that would have done
 */
public record Allowance(String key, int ticks) {}
