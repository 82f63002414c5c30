/** The virtual clock, in long nanoseconds, and its event queue. */
@NullMarked
package dev.lagbench.time;

import org.jspecify.annotations.NullMarked;
