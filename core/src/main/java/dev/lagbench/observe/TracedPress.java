package dev.lagbench.observe;

import dev.lagbench.game.Command;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Press;
import org.jspecify.annotations.Nullable;

/** A press, and all that became of it on both ends and on the wire. */
final class TracedPress implements Press {
    private final Command command;
    private final int target;
    final long pressedAt;

    boolean predicted;
    boolean allowedWhenPressed;
    /** The client's latest guess, which a correction can change. */
    boolean allowed;

    boolean shown;
    long number = -1;

    int requestsSent;
    int requestsLost;
    boolean requestArrived;
    int acksSent;
    int acksLost;

    @Nullable
    TimeoutCause ignoredFor;

    @Nullable
    Verdict serverVerdict;

    long judgedOn = -1;
    int timesApplied;

    boolean accepted;
    boolean rolledBack;
    boolean clobbered;
    boolean timedOut;

    /** Where it is a shot, and until that is counted. */
    @Nullable
    ShotSide onScreen;

    boolean shotCounted;
    /** The older press whose rollback wiped this one out. */
    @Nullable
    TracedPress wipedBy;

    TracedPress(Command command, int target, long pressedAt) {
        this.command = command;
        this.target = target;
        this.pressedAt = pressedAt;
    }

    @Override
    public Command command() {
        return command;
    }

    @Override
    public int target() {
        return target;
    }

    TimeoutCause whyNoVerdict() {
        if (serverVerdict != null) {
            return acksSent > 0 && acksLost == acksSent ? TimeoutCause.ACK_LOST : TimeoutCause.ACK_LATE;
        }
        if (ignoredFor != null) {
            return ignoredFor;
        }
        if (requestArrived) {
            return TimeoutCause.ACK_LATE;
        }
        return requestsSent > 0 && requestsLost == requestsSent ? TimeoutCause.REQUEST_LOST : TimeoutCause.REQUEST_LATE;
    }

    /** How the server's handling differed from the client's, if it did. */
    @Nullable
    Cause misprediction() {
        if (serverVerdict == null) {
            return allowed ? Cause.COMMAND_LATE : null;
        }
        boolean late = judgedOn > number;
        if (serverVerdict.accepted()) {
            return late ? Cause.COMMAND_LATE : allowed ? null : Cause.COMMAND_MISPREDICTED;
        }
        return !allowed ? null : late ? Cause.COMMAND_LATE : Cause.COMMAND_REFUSED;
    }
}
