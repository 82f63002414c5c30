/** The parts of {@code bench proxy}. */
@NullMarked
package dev.lagbench.cli.proxy;

import org.jspecify.annotations.NullMarked;
