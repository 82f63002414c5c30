/** Tells a failure of a user's code from one of the bench's. */
@NullMarked
package dev.lagbench.usercode;

import org.jspecify.annotations.NullMarked;
