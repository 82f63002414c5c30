package dev.lagbench.node;

/** The client of a netcode model. */
public interface Client extends Player {
    void onMessage(Message message);

    /** The timeline asks for a protocol error. Both ends hear of it, and whichever can cause it does. */
    default void onBadMessage(BadMessage kind) {}
}
