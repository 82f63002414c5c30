package dev.lagbench.observe;

import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Press;
import org.jspecify.annotations.Nullable;

/**
 * Hears of what happens to one player, in true time. Each timeout, rollback and correction is told
 * where it is counted, so a record of them cannot disagree with the report.
 */
public interface IncidentListener {
    /** For a run that is not recorded. */
    IncidentListener NONE = new IncidentListener() {};

    /**
     * A peer ran frames again.
     *
     * @param from the player, from 0, whose input for {@code frame} was mispredicted; negative if none was reported
     * @param behind how many frames that player was running behind this one
     */
    record Rewind(
            Cause cause,
            int from,
            long frame,
            long behind,
            int depth,
            @Nullable State shown,
            @Nullable State corrected) {}

    /** The client has predicted up to this input. */
    default void madeInput(long number) {}

    /** The server ran this input's turn. */
    default void stepped(long number, State after) {}

    /** A peer's tick ended on this frame. */
    default void reachedFrame(long frame) {}

    default void pressed(Press press, long at) {}

    /** The client ran the press for the first time. */
    default void predicted(Press press, long number, boolean allowed, long at) {}

    default void judged(Press press, Verdict verdict, long number, long at) {}

    default void ignored(Press press, TimeoutCause why, long at) {}

    default void resolved(Press press, Verdict verdict, long at) {}

    default void timedOut(Press press, TimeoutCause why, long at) {}

    default void rolledBack(Press press, long at) {}

    default void wiped(Press rolledBack, Press newer) {}

    default void historyFull(long at) {}

    /** The server changed the player. */
    default void changed(Cause cause, long at) {}

    /** The last message that the client took was sent at {@code sentAt}. */
    default void corrected(Correction correction, TracedCause finding, long sentAt, long at) {}

    default void rewound(Rewind rewind, long at) {}

    default void shot(Press press, ShotFinding finding, long at) {}

    /** It is told as it ends. */
    default void starved(Starvation starvation) {}

    /** Spans may overlap, and each is told once it has ended. */
    default void couldNotPlay(Downtime.Span span, long now) {}

    /** Something else was counted, which may concern a press. */
    default void counted(Metric.Counter counter, @Nullable Press press, long at) {}

    /** Two peers confirmed this frame with different checksums. */
    default void diverged(long frame, long at) {}
}
