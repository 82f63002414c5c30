package dev.lagbench.analysis.hunt;

import java.util.function.BooleanSupplier;

/**
 * The trials to play: {@code first}, and every {@code step}th after it, up to {@code last} or until the time is up.
 */
public record Budget(long first, long last, int step, BooleanSupplier timeIsUp) {
    public static Budget ofTrials(long trials) {
        return new Budget(1, trials, 1, () -> false);
    }
}
