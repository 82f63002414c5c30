/** The record of one run, as plain data. Times are nanoseconds from time zero, and players are numbered from 1. */
@NullMarked
package dev.lagbench.story;

import org.jspecify.annotations.NullMarked;
