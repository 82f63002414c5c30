/** Turns a user's Java or program into a game or a netcode model. */
@NullMarked
package dev.lagbench.scenarios.own;

import org.jspecify.annotations.NullMarked;
