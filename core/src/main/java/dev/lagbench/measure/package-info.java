/** Counters, histograms, and what merges them. All totals are integers, so they merge exactly in any order. */
@NullMarked
package dev.lagbench.measure;

import org.jspecify.annotations.NullMarked;
