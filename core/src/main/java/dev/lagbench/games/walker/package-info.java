/** The smallest game. */
@NullMarked
package dev.lagbench.games.walker;

import org.jspecify.annotations.NullMarked;
