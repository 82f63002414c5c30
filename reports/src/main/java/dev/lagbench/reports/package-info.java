/** Writes a report to the terminal, to JSON, to HdrHistogram's formats and to a results folder. */
@NullMarked
package dev.lagbench.reports;

import org.jspecify.annotations.NullMarked;
