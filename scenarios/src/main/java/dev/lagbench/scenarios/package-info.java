/** Reads scenario files. {@link dev.lagbench.scenarios.Scenarios} is the way in. */
@NullMarked
package dev.lagbench.scenarios;

import org.jspecify.annotations.NullMarked;
