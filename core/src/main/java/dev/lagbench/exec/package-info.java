/** Spreads runs over threads and adds up their results. */
@NullMarked
package dev.lagbench.exec;

import org.jspecify.annotations.NullMarked;
