/** Builds the ends of one run, joins them by their links and plays them. */
@NullMarked
package dev.lagbench.sim;

import org.jspecify.annotations.NullMarked;
