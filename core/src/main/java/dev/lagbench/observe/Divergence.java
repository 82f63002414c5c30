package dev.lagbench.observe;

import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import dev.lagbench.node.Press;
import org.jspecify.annotations.Nullable;

/** Something that may have set the two ends apart. Whether it did is decided when a snapshot is compared. */
public final class Divergence {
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

    private boolean streamed;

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

    static Divergence streamed(long number, long time, State after) {
        Divergence divergence = change(number, time, Cause.SERVER_EVENT, after);
        divergence.streamed = true;
        return divergence;
    }

    /** Whether the world step wrote to a streamed field. */
    public boolean streamed() {
        return streamed;
    }

    static Divergence missed(MissedInput input, long time, State after) {
        Divergence divergence = new Divergence(input.number, time, null, input, null);
        divergence.after = after.copy();
        return divergence;
    }

    static Divergence command(TracedPress press, long number) {
        return new Divergence(number, Long.MIN_VALUE, null, null, press);
    }

    public long number() {
        return number;
    }

    /** When the server stepped it, or {@code Long.MIN_VALUE} for a command or a contact. */
    public long time() {
        return time;
    }

    /** Null for a missed input and for a command. */
    public @Nullable Cause cause() {
        return cause;
    }

    public @Nullable Press press() {
        return press;
    }

    /** Whether it is an input that the client made, and whose turn passed without it. */
    public boolean missedInput() {
        return input != null && input.made != null;
    }

    /** Whether the server stepped something in place of a missing input. */
    public boolean stoodIn() {
        return input != null && input.used != null;
    }

    /** Whether the two ends did different things here. */
    boolean real() {
        if (input != null) {
            return input.made == null || !input.made.equals(input.used);
        }
        return press == null || press.misprediction() != null;
    }
}
