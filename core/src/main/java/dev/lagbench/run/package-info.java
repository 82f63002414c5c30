/** The registry of models and games; builds one world from a scenario, plays it, and spreads runs over threads. */
@NullMarked
package dev.lagbench.run;

import org.jspecify.annotations.NullMarked;
