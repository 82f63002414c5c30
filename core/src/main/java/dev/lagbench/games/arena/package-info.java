/** An action game on foot, whose abilities are data. */
@NullMarked
package dev.lagbench.games.arena;

import org.jspecify.annotations.NullMarked;
