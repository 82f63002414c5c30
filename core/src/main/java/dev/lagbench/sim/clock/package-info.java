/** Virtual time, and the events that are due in it. */
@NullMarked
package dev.lagbench.sim.clock;

import org.jspecify.annotations.NullMarked;
