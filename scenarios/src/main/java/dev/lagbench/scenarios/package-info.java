/** What every step of reading a scenario shares: its source, overrides from the command line, and errors. */
@NullMarked
package dev.lagbench.scenarios;

import org.jspecify.annotations.NullMarked;
