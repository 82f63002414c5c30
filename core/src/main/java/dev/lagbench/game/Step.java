package dev.lagbench.game;

/** What a player's step or command may know and do beyond the player's own state. */
public interface Step {
    /** The target of a command that names nobody. */
    int NOBODY = -1;

    long tick();

    /** The length of a tick. */
    double seconds();

    /** This player's number, from 0. */
    int player();

    /** The player whom the command names, or {@link #NOBODY}. */
    int target();

    /** Every player: on a client, as of the newest snapshot. */
    Crowd players();

    /** A number from 0 up to 1 that is the same on both ends for this player, tick and draw. */
    double random();

    /** Says that another player affected this step, as in a collision, so that a correction can be traced to it. */
    void touch(int other);

    /** Whether this end decides outcomes. */
    boolean authoritative();

    /** Changes another player in this tick's world step. Only an authoritative end may call it. */
    void outcome(int other, Change change);
}
