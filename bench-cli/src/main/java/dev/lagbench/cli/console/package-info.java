/** What a command shows beside its results: progress, errors and the exit status. */
@NullMarked
package dev.lagbench.cli.console;

import org.jspecify.annotations.NullMarked;
