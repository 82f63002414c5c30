package dev.lagbench.node;

/** The client of a netcode model. */
public interface Client extends Player {
    void onMessage(Message message);
}
