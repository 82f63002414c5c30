package dev.lagbench.bridge.game;

import dev.lagbench.bridge.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Results that a child worked out ahead of time, for one player or one world on one end. Each is used at most once, and
 * only where its tick, state and controls are exactly those that it assumed.
 */
final class StepPrefetch {
    private static final int MOST_STEPS = 64;

    /** A round trip costs about as much as this many steps. */
    private static final int WORTH_A_TRIP = 8;

    private List<Json> results = List.of();
    private int used;
    private int count = 1;

    private long nextTick = Long.MIN_VALUE;
    private double[] nextState = {};
    private @Nullable Object controls;

    /** The result for a step, or null where the child has to be asked for {@link #count} more. */
    @Nullable
    Json take(long tick, double[] state, @Nullable Object held) {
        boolean follows = tick == nextTick && Objects.equals(held, controls) && Arrays.equals(state, nextState);
        if (follows && used < results.size()) {
            return results.get(used++);
        }
        if (follows) {
            count = Math.min(MOST_STEPS, 2 * count);
        } else if (results.size() - used > WORTH_A_TRIP || used == 1) {
            count = Math.max(1, count / 2);
        }
        return null;
    }

    int count() {
        return count;
    }

    /** Keeps a reply's results, and gives the first. */
    Json refill(List<Json> fresh) {
        results = fresh;
        used = 1;
        return fresh.get(0);
    }

    /** Says what the step that was just taken left behind. */
    void stepped(long tick, double[] state, @Nullable Object held) {
        nextTick = tick + 1;
        nextState = state;
        controls = held;
    }
}
