/** Mechanics that several games share. */
@NullMarked
package dev.lagbench.games.parts;

import org.jspecify.annotations.NullMarked;
