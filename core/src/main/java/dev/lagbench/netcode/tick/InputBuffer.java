package dev.lagbench.netcode.tick;

import dev.lagbench.game.Controls;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One player's inputs on the server, and what stands in for those that are missing. */
final class InputBuffer {
    private final int lateTicks;
    private final int repeatTicks;
    // A ring by tick. It reaches back over the late window, so that a late edge press is taken only once.
    private long[] ticks = {};
    private @Nullable Controls[] inputs = {};
    private Controls repeated;
    private long newestPast = -1;
    private int repeatsLeft = -1;
    private @Nullable Controls lateEdges;

    InputBuffer(TickSettings settings, Controls beforePlay) {
        lateTicks = settings.lateTicks();
        repeatTicks = settings.repeatTicks();
        repeated = beforePlay;
        grow();
    }

    /** Takes an input, where {@code next} is the tick that the server steps next. */
    void add(long tick, Controls controls, long next) {
        if (tick >= next - lateTicks) {
            while (tick - (next - lateTicks) >= ticks.length) {
                grow();
            }
            if (ticks[slot(tick)] == tick) {
                return;
            }
            ticks[slot(tick)] = tick;
            inputs[slot(tick)] = controls;
            if (tick < next && controls.hasEdges()) {
                lateEdges = lateEdges == null ? controls : lateEdges.withEdgesOf(controls);
            }
        }
        if (tick < next && tick > newestPast) {
            repeatFrom(tick, controls);
        }
    }

    private void repeatFrom(long tick, Controls controls) {
        newestPast = tick;
        repeated = controls.withoutEdges();
        repeatsLeft = repeatTicks;
    }

    /** The player's own input for a tick, if it has come. */
    @Nullable
    Controls take(long tick) {
        Controls controls = ticks[slot(tick)] == tick ? inputs[slot(tick)] : null;
        if (controls != null) {
            repeatFrom(tick, controls);
        }
        return controls;
    }

    /** What to step on a tick that has no input. */
    Controls standIn() {
        if (repeatsLeft == 0) {
            repeated = repeated.atRest();
        }
        repeatsLeft = Math.max(-1, repeatsLeft - 1);
        return repeated;
    }

    /** The input whose edge presses came late and have yet to run, if there is one. */
    @Nullable
    Controls takeLateEdges() {
        Controls edges = lateEdges;
        lateEdges = null;
        return edges;
    }

    /** Rests every input at once, those that wait for their tick too. */
    void rest() {
        Arrays.fill(inputs, null);
        repeated = repeated.atRest();
        repeatsLeft = -1;
        lateEdges = null;
    }

    private int slot(long tick) {
        return (int) tick & (ticks.length - 1);
    }

    private void grow() {
        long[] oldTicks = ticks;
        @Nullable Controls[] oldInputs = inputs;
        ticks = new long[Math.max(32, oldTicks.length * 2)];
        inputs = new Controls[ticks.length];
        Arrays.fill(ticks, -1);
        for (int i = 0; i < oldTicks.length; i++) {
            if (oldTicks[i] >= 0) {
                ticks[slot(oldTicks[i])] = oldTicks[i];
                inputs[slot(oldTicks[i])] = oldInputs[i];
            }
        }
    }
}
