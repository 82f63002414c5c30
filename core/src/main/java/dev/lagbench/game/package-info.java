/** The interface that a game implements, and what runs a game's steps for any netcode. */
@NullMarked
package dev.lagbench.game;

import org.jspecify.annotations.NullMarked;
