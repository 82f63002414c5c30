package dev.lagbench.sim.host;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.sim.clock.Clock;
import dev.lagbench.usercode.UserStack;

/** Stops a user's Java netcode whose timers or messages set each other off for ever at one instant. */
final class LoopGuard {
    private static final int MOST_AT_ONE_INSTANT = 1_000_000;

    private long instant = Long.MIN_VALUE;
    private int count;

    /** Something is due at once. Call this from where the netcode asked for that. */
    void dueAtOnce(long now) {
        count = now == instant ? count + 1 : 0;
        instant = now;
        if (count > MOST_AT_ONE_INSTANT) {
            UserStack stack = UserStack.of(new Throwable(), Clock.class);
            if (!stack.isEmpty()) {
                throw new CodeFailure("your netcode keeps the clock from moving: its timers or messages set each other"
                        + " off with no delay" + stack.lines());
            }
        }
    }
}
