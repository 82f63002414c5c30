/** Finds, layers and checks scenarios. {@link dev.lagbench.scenarios.load.Scenarios} is the way in. */
@NullMarked
package dev.lagbench.scenarios.load;

import org.jspecify.annotations.NullMarked;
