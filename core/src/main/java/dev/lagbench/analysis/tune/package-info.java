/** Searches for the value of a setting that meets {@code expect}. */
@NullMarked
package dev.lagbench.analysis.tune;

import org.jspecify.annotations.NullMarked;
