package dev.lagbench.run;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.UserStack;

/** Stops a user's Java netcode whose timers or messages set each other off for ever at one instant. */
final class Standstill {
    private static final int MOST_AT_ONE_INSTANT = 1_000_000;

    private long instant = Long.MIN_VALUE;
    private int count;

    /** Gives the time at which something that is due has to fire. Call it from where the netcode asked for that. */
    long notBefore(long now, long due) {
        if (due > now) {
            return due;
        }
        count = now == instant ? count + 1 : 0;
        instant = now;
        if (count > MOST_AT_ONE_INSTANT) {
            UserStack stack = UserStack.of(new Throwable(), Run.class);
            if (!stack.isEmpty()) {
                throw new CodeFailure("your netcode keeps the clock from moving: its timers or messages set each other"
                        + " off with no delay" + stack.lines());
            }
        }
        return now;
    }
}
