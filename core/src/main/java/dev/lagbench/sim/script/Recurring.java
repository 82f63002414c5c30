package dev.lagbench.sim.script;

import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.Occurrences;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import java.util.function.LongConsumer;

/** Puts things that recur on the clock one at a time, so that memory does not grow with how many there are. */
public final class Recurring {
    /** Is told when something begins and when it ends. */
    public interface Switch {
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

    /** Switches something on for each period, from time zero. */
    public static void during(Clock clock, ActivePeriods periods, Switch target) {
        flipAfter(clock, periods, -1, true, target);
    }

    private static void flipAfter(Clock clock, ActivePeriods periods, long time, boolean on, Switch target) {
        periods.forget(time);
        long change = periods.nextChange(time);
        if (change != Nanos.NEVER) {
            clock.at(change, () -> {
                target.set(on);
                flipAfter(clock, periods, change, !on, target);
            });
        }
    }
}
