/** Groups of options that the commands mix in. */
@NullMarked
package dev.lagbench.cli.options;

import org.jspecify.annotations.NullMarked;
