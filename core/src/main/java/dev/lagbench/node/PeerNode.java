package dev.lagbench.node;

import dev.lagbench.game.Authority;

/** What a peer may touch. */
public interface PeerNode extends PlayerNode {
    int players();

    /** The message crosses this player's {@code up} and nothing else. */
    void send(int peer, Message message);

    /** This peer's own copy of the whole world. */
    Authority world();

    PeerReport report();
}
