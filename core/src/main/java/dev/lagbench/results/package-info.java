/** What runs measure: counters and histograms, and their totals over players and runs. */
@NullMarked
package dev.lagbench.results;

import org.jspecify.annotations.NullMarked;
