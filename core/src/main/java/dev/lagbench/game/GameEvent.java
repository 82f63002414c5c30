package dev.lagbench.game;

import java.util.function.IntFunction;

/**
 * Something that a scenario's timeline can have the server do to a player.
 *
 * @param usualTicks how long it lasts where the entry has no {@code for}; 0 for an event that has no length
 * @param change the change, given its length in ticks
 */
public record GameEvent(String name, int usualTicks, IntFunction<Change> change) {}
