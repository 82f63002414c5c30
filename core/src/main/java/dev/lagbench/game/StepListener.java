package dev.lagbench.game;

import dev.lagbench.measure.Cause;

/** Is told what a game's steps did to one player on one end, so that causes can be traced and mistakes named. */
public interface StepListener {
    /** Another player affected the step of this tick. */
    void touched(long tick);

    /** The world step changed the player. */
    void changed(Cause cause, State before, State after);

    /** The world step wrote to a streamed field, which the client will read only later. */
    default void streamed(State after) {}

    /** An authoritative end has carried out a shot. */
    default void shot(Command command, Shot shot) {}

    /** The game broke a rule of prediction. */
    void mistake(String check, String message);
}
