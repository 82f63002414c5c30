package dev.lagbench.game;

import java.util.SortedMap;

/** What a player's step or command may know and do beyond the player's own state. */
public interface Step {
    /** The target of a command that names nobody. */
    int NOBODY = -1;

    long tick();

    /** The length of a tick. */
    double seconds();

    /** This player's number, from 0. It is {@link #NOBODY} in the step of an entity that nobody controls. */
    int player();

    /** Whose state is being stepped: the player's number, or that of an entity. */
    int entity();

    /** Copies of the entities that this player controls, by number, as this tick has left them so far. */
    SortedMap<Integer, State> controlled();

    /** The values of the command's fields. */
    Arguments arguments();

    /**
     * When the command was pressed: its tick, plus how far into that tick the player was. A command that runs late keeps
     * this, so judge timing by it. Time what the command starts by {@link #tick}.
     */
    double pressedAt();

    /** The player whom the command names or its shot hits, or {@link #NOBODY}. */
    int target();

    /** Every player and then every entity: on a client, as of the newest snapshot. */
    Crowd players();

    /** A number from 0 up to 1 that is the same on both ends for this player, tick and draw. */
    double random();

    /** Says that another player affected this step, as in a collision, so that a correction can be traced to it. */
    void touch(int other);

    /** Whether this end decides outcomes. */
    boolean authoritative();

    /** Changes another player in this tick's world step. Only an authoritative end may call it. */
    void outcome(int other, Change change);

    /** As {@link World#control}, in this tick's world step. Only an authoritative end may call it. */
    void control(int entity, int player);
}
