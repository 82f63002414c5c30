package dev.lagbench.node;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.TimeoutCause;
import org.jspecify.annotations.Nullable;

/** What the server reports about one player. */
public interface ServerReport extends Report {
    /** Stepped the input of this number, with this result. Numbers rise. */
    void applied(long number, State after);

    /**
     * The turn of this input passed without it.
     *
     * @param used what was stepped in its place, or null where it was skipped
     */
    void missed(long number, @Nullable Controls used, State after);

    /** Judged a press, with the input or on the tick of this number, and applied it if it was accepted. */
    void judged(Press press, Verdict verdict, long number);

    /** What a press hit, to report before it is {@link #judged}. A command that has a {@code Ray} needs no such report. */
    void shot(Press press, Shot shot);

    /** Dropped a request with no answer. */
    void ignored(Press press, TimeoutCause why);

    /** A command has come for the first time, this many ticks after its own; 0 if in time. */
    void requestArrived(long ticksLate);

    /** The step of this number also ran an edge press from an input that had come late. */
    void pressedLate(long number, State after);
}
