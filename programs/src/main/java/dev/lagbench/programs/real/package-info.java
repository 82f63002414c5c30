/** Plays programs in real time, through the proxy. */
@NullMarked
package dev.lagbench.programs.real;

import org.jspecify.annotations.NullMarked;
