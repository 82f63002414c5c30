/** The record of one run, as plain data. */
@NullMarked
package dev.lagbench.explain.story;

import org.jspecify.annotations.NullMarked;
