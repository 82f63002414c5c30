/** Judges the lines of {@code expect}, and makes a scenario's report. */
@NullMarked
package dev.lagbench.analysis.expect;

import org.jspecify.annotations.NullMarked;
