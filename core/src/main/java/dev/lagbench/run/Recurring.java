package dev.lagbench.run;

import dev.lagbench.chance.Occurrences;
import dev.lagbench.chance.Spells;
import dev.lagbench.time.Clock;
import dev.lagbench.time.Nanos;
import java.util.function.LongConsumer;

/** Puts things that recur on the clock one at a time, so that memory does not grow with how many there are. */
final class Recurring {
    /** Is told when something begins and when it ends. */
    interface Switch {
        void set(boolean on);
    }

    private Recurring() {}

    /** Runs an action at each start, with that occurrence's length. */
    static void each(Clock clock, Occurrences times, LongConsumer action) {
        if (times.nextStart() != Nanos.NEVER) {
            clock.at(times.nextStart(), () -> {
                action.accept(times.length());
                times.advance();
                each(clock, times, action);
            });
        }
    }

    /** Switches something on for each spell, from time zero. */
    static void during(Clock clock, Spells spells, Switch target) {
        flipAfter(clock, spells, -1, true, target);
    }

    private static void flipAfter(Clock clock, Spells spells, long time, boolean on, Switch target) {
        spells.forget(time);
        long change = spells.nextChange(time);
        if (change != Nanos.NEVER) {
            clock.at(change, () -> {
                target.set(on);
                flipAfter(clock, spells, change, !on, target);
            });
        }
    }
}
