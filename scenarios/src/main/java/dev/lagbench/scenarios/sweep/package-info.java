/** Varies the settings of scenarios, for comparing and tuning. */
@NullMarked
package dev.lagbench.scenarios.sweep;

import org.jspecify.annotations.NullMarked;
