/** A user's program as a child process, and the lines of JSON that it speaks. */
@NullMarked
package dev.lagbench.bridge;

import org.jspecify.annotations.NullMarked;
