/** A scenario with its settings applied, the keys that it takes, and the built-in models and games. */
@NullMarked
package dev.lagbench.scenario;

import org.jspecify.annotations.NullMarked;
