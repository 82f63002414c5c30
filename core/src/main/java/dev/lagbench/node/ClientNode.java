package dev.lagbench.node;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;

/** What a client may touch. */
public interface ClientNode extends Node {
    /** From 0. */
    int player();

    void send(Message message);

    /** What the player holds now. Each edge press is in one reading only. */
    Controls readControls();

    /** A new copy of the state that the player joined with. */
    State firstState();

    Simulation simulation();

    /** Presses a command once more, as a retry does. The new press is counted, and is the caller's to handle. */
    Press pressAgain(Press earlier);

    ClientReport report();
}
