/** A fast body with no gravity. */
@NullMarked
package dev.lagbench.games.flyer;

import org.jspecify.annotations.NullMarked;
