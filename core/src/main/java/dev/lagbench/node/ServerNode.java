package dev.lagbench.node;

import dev.lagbench.game.Authority;

/** What the server may touch. */
public interface ServerNode extends Node {
    int players();

    void send(int player, Message message);

    Authority world();

    /** Runs the world step, once per tick. */
    void stepWorld(long tick);

    ServerReport report(int player);
}
