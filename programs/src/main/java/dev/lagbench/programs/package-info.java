/** A user's own server and client programs, as a scenario gives them. */
@NullMarked
package dev.lagbench.programs;

import org.jspecify.annotations.NullMarked;
