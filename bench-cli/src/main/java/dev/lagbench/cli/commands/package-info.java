/** The commands. Each reads its options, calls the other modules and prints the outcome. */
@NullMarked
package dev.lagbench.cli.commands;

import org.jspecify.annotations.NullMarked;
