/** Turns a user's Java source or class into a game or a netcode model. */
@NullMarked
package dev.lagbench.own;

import org.jspecify.annotations.NullMarked;
