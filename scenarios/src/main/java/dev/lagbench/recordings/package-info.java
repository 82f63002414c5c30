/** Reads recordings of real links, and fits a network to them. */
@NullMarked
package dev.lagbench.recordings;

import org.jspecify.annotations.NullMarked;
