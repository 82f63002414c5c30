/** Plays the players' scripts and the timeline on the clock. */
@NullMarked
package dev.lagbench.sim.script;

import org.jspecify.annotations.NullMarked;
