/** Choosing between settings: cases side by side, and the search for the value at which expectations hold. */
@NullMarked
package dev.lagbench.choose;

import org.jspecify.annotations.NullMarked;
