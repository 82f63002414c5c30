package dev.lagbench.node;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Authority;

/** What the server may touch. */
public interface ServerNode extends Node {
    int players();

    void send(int player, Message message);

    /** As {@link #chance(String)}, with a stream for each player. */
    Chance chance(String purpose, int player);

    Authority world();

    /** Runs the world step, once per tick. */
    void stepWorld(long tick);

    ServerReport report(int player);
}
