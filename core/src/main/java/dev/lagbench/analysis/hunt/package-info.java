/** Searches for faults that break a scenario, and shrinks them. */
@NullMarked
package dev.lagbench.analysis.hunt;

import org.jspecify.annotations.NullMarked;
