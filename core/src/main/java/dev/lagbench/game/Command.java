package dev.lagbench.game;

import java.util.List;

/**
 * A declared command.
 *
 * @param index its place among the game's commands
 * @param refusals every reason that its check may give
 */
public record Command(String name, int index, Rule rule, List<String> refusals) {}
