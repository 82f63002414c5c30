package dev.lagbench.games.arena;

import dev.lagbench.game.Declarations;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import org.jspecify.annotations.Nullable;

/** The moments at which a timed ability may be pressed, as against an attack that comes at a steady beat. */
record Beat(int period, double window, boolean byPress) {
    static final Verdict MISTIMED = Verdict.refused("mistimed");

    private enum Moment {
        PRESS,
        TICK
    }

    private static final Setting<Double> EVERY =
            Setting.of("every", Amount.time(0, Nanos.HOUR).off(0), 0.0, "The time from one window to the next.");
    private static final Setting<Double> WINDOW =
            Setting.of("window", Amount.time(1, Nanos.HOUR), 0.2e9, "How long each stays open.");
    private static final Setting<Moment> JUDGED_BY = Setting.of(
            "judged_by",
            Choice.of("moment", Moment.values()),
            Moment.PRESS,
            "Whether the moment of the press counts, or the tick on which the command runs.");
    static final Setting<Values> SETTING = Setting.optional(
            "timing",
            Block.of(EVERY, WINDOW, JUDGED_BY).checkedBy((timing, reading) -> {
                if (timing.get(EVERY) == 0 && !timing.has(EVERY) && !timing.isEmpty()) {
                    reading.problem(
                            timing.origin(), "say how often the window opens, as in { every: 1s, window: 200ms }");
                } else if (timing.get(EVERY) > 0 && timing.get(WINDOW) >= timing.get(EVERY)) {
                    reading.problem(timing.origin(), "this window would never close; make it shorter than 'every'");
                }
            }),
            "A press outside a window is refused as mistimed.");

    static @Nullable Beat of(Values ability, Declarations declare) {
        Values timing = ability.find(SETTING).orElse(Values.NONE);
        return timing.get(EVERY) == 0
                ? null
                : new Beat(
                        declare.ticks(timing.nanos(EVERY)),
                        timing.get(WINDOW) * declare.tickRate() / Nanos.SECOND,
                        timing.get(JUDGED_BY) == Moment.PRESS);
    }

    boolean open(Step step) {
        return (byPress ? step.pressedAt() : (double) step.tick()) % period < window;
    }
}
