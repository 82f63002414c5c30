package dev.lagbench.run;

import dev.lagbench.chance.Spells;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.explain.View;
import dev.lagbench.observe.Witness;

/** Listens to one run without changing it. */
public interface RunListener {
    /** In place of a player, at one end of a pipe. */
    int SERVER = -1;

    /** Takes the next player, numbered from 0, and gives what their observer is to tell. */
    Witness watch(int player, View view);

    /** What listens to the pipe between two ends. */
    Tap route(int from, int to);

    /** Takes over the periods of a {@code freeze}, {@code server_freeze} or {@code disconnect}. */
    void follow(int player, String kind, Spells spells);

    /** One of the game's events has fallen due. */
    void eventDue(int player, String name);
}
