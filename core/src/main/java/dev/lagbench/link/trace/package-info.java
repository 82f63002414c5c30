/** Recordings of real links: their delays, losses and capacity over time. */
@NullMarked
package dev.lagbench.link.trace;

import org.jspecify.annotations.NullMarked;
