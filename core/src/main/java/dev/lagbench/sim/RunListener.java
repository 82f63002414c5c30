package dev.lagbench.sim;

import dev.lagbench.link.pipe.Tap;
import dev.lagbench.observe.IncidentListener;
import dev.lagbench.observe.PlayerView;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.RateSchedule;

/** Listens to one run without changing it. */
public interface RunListener {
    /** In place of a player, at one end of a pipe. */
    int SERVER = -1;

    /** Takes the next player, numbered from 0, and gives what their observer is to tell. */
    IncidentListener watch(int player, PlayerView view);

    /** What listens to the pipe between two ends. */
    Tap route(int from, int to);

    /** Takes over the periods of a {@code freeze}, {@code server_freeze} or {@code disconnect}. */
    void follow(int player, String kind, ActivePeriods periods);

    /** Takes over the player's frame rate and the server's tick rate. */
    void followRates(int player, RateSchedule frames, RateSchedule serverTicks);

    /** One of the game's events has fallen due. */
    void eventDue(int player, String name);
}
