/** A game whose rules run in a child process. */
@NullMarked
package dev.lagbench.bridge.game;

import org.jspecify.annotations.NullMarked;
