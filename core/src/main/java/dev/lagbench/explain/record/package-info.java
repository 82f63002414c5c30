/** Gathers the evidence of each incident while a run is played. */
@NullMarked
package dev.lagbench.explain.record;

import org.jspecify.annotations.NullMarked;
