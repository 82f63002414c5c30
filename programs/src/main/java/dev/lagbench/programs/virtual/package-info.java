/** Plays programs on the virtual clock, in lock step with the bench. */
@NullMarked
package dev.lagbench.programs.virtual;

import org.jspecify.annotations.NullMarked;
