package dev.lagbench.observe;

import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import org.jspecify.annotations.Nullable;

/** Something that may have set the two ends apart. Whether it did is decided when a snapshot is compared. */
final class Divergence {
    /** The input or tick on which it happened. */
    final long number;
    /** When the server knew of it: snapshots sent earlier cannot show it. */
    final long time;

    final @Nullable Cause cause;
    final @Nullable MissedInput input;
    final @Nullable TracedPress press;
    /** The server's state at the end of that input or tick, where it is known. */
    @Nullable
    State after;

    private Divergence(
            long number, long time, @Nullable Cause cause, @Nullable MissedInput input, @Nullable TracedPress press) {
        this.number = number;
        this.time = time;
        this.cause = cause;
        this.input = input;
        this.press = press;
    }

    static Divergence contact(long number) {
        return new Divergence(number, Long.MIN_VALUE, Cause.OTHER_PLAYER, null, null);
    }

    static Divergence change(long number, long time, Cause cause, State after) {
        Divergence divergence = new Divergence(number, time, cause, null, null);
        divergence.after = after.copy();
        return divergence;
    }

    static Divergence missed(MissedInput input, long time, State after) {
        Divergence divergence = new Divergence(input.number, time, null, input, null);
        divergence.after = after.copy();
        return divergence;
    }

    static Divergence command(TracedPress press, long number) {
        return new Divergence(number, Long.MIN_VALUE, null, null, press);
    }

    /** Whether the two ends did different things here. */
    boolean real() {
        if (input != null) {
            return input.made == null || !input.made.equals(input.used);
        }
        return press == null || press.misprediction() != null;
    }
}
