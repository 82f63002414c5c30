/** The search for faults that break a scenario, and the shrinking of what it finds. */
@NullMarked
package dev.lagbench.hunt;

import org.jspecify.annotations.NullMarked;
