/** Starts programs, reads what they print, and ends them. */
@NullMarked
package dev.lagbench.programs.process;

import org.jspecify.annotations.NullMarked;
