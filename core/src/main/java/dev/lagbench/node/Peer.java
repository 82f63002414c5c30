package dev.lagbench.node;

import dev.lagbench.game.Change;

/** One of several equals. */
public interface Peer extends Player {
    void onMessage(int from, Message message);

    /** The timeline has a game event for this player. With no server, it is for this peer to tell the others. */
    void onGameEvent(Change change);
}
