/** Reads recordings of real links, and fits a network to them. */
@NullMarked
package dev.lagbench.scenarios.recordings;

import org.jspecify.annotations.NullMarked;
