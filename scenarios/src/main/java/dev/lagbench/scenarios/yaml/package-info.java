/** Turns YAML into a tree of text that keeps the place of each value. */
@NullMarked
package dev.lagbench.scenarios.yaml;

import org.jspecify.annotations.NullMarked;
