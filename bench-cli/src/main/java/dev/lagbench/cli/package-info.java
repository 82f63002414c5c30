/** The {@code bench} command. Each command reads its options, calls the other modules and prints the outcome. */
@NullMarked
package dev.lagbench.cli;

import org.jspecify.annotations.NullMarked;
