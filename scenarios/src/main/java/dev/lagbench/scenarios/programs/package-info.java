/** Reads the {@code programs} block of a scenario. */
@NullMarked
package dev.lagbench.scenarios.programs;

import org.jspecify.annotations.NullMarked;
