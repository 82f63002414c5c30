/** Rollback between equals, as in fighting games. */
@NullMarked
package dev.lagbench.netcode.peer;

import org.jspecify.annotations.NullMarked;
