package dev.lagbench.node;

import dev.lagbench.game.Controls;

/** What netcode on a player's machine may touch. */
public interface PlayerNode extends Node {
    /** From 0. */
    int player();

    /** What the player holds now. Each edge press is in one reading only. */
    Controls readControls();
}
