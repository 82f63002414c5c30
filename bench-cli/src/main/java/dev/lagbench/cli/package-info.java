/** The entry point of the {@code bench} command. */
@NullMarked
package dev.lagbench.cli;

import org.jspecify.annotations.NullMarked;
