package dev.lagbench.node;

import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;

/** What a client may touch. */
public interface ClientNode extends PlayerNode {

    void send(Message message);

    /** A new copy of the state that the player joined with. */
    State firstState();

    Simulation simulation();

    /** Presses a command once more, as a retry does. The new press is counted, and is the caller's to handle. */
    Press pressAgain(Press earlier);

    ClientReport report();
}
