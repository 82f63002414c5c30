/** What results mean: statistics with their intervals, expectations, and the verdict. */
@NullMarked
package dev.lagbench.study;

import org.jspecify.annotations.NullMarked;
