/** Holds a scenario against its baseline. */
@NullMarked
package dev.lagbench.analysis.gate;

import org.jspecify.annotations.NullMarked;
