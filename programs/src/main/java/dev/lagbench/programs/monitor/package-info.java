/** Measures and records a run of programs, from their traffic and what they print. */
@NullMarked
package dev.lagbench.programs.monitor;

import org.jspecify.annotations.NullMarked;
