/** Karts, and walkers who share their track. */
@NullMarked
package dev.lagbench.games.kart;

import org.jspecify.annotations.NullMarked;
