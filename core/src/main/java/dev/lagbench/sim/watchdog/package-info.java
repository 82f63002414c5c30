/** Gives up on a user's Java that does not return. */
@NullMarked
package dev.lagbench.sim.watchdog;

import org.jspecify.annotations.NullMarked;
