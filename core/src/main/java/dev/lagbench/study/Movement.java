package dev.lagbench.study;

import org.jspecify.annotations.Nullable;

/**
 * How one statistic moved from its baseline.
 *
 * @param group the group of players, or null for everyone
 */
public record Movement(@Nullable String group, Guard guard, Difference difference) {}
