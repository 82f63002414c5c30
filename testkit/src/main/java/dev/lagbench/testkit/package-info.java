/** Plays scenarios from tests. Start at {@link dev.lagbench.testkit.Lagbench}. */
@NullMarked
package dev.lagbench.testkit;

import org.jspecify.annotations.NullMarked;
