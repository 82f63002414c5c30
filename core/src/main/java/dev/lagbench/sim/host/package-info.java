/** A machine with a clock, timers, sockets and freezes, which knows nothing of a game. */
@NullMarked
package dev.lagbench.sim.host;

import org.jspecify.annotations.NullMarked;
