/** Statistics over runs, with their intervals and differences. */
@NullMarked
package dev.lagbench.analysis.stats;

import org.jspecify.annotations.NullMarked;
