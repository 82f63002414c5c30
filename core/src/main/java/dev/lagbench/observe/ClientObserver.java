package dev.lagbench.observe;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Press;
import dev.lagbench.results.Count;
import dev.lagbench.results.Samples;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one client's reports. */
final class ClientObserver extends PlayerObserver implements ClientReport {
    private static final long NONE = Long.MIN_VALUE;

    private final Divergences divergences;
    private final InputTrace inputs;
    private final Agreement agreement;
    private final Count snapshots;

    private final Samples errors;
    private final Samples ages;
    private final @Nullable Samples leads;
    private long snapshotSentAt = NONE;
    private long snapshotTrip;
    private long comparedUpTo;
    private double lead = Double.NaN;
    private boolean reached;
    private boolean settled;

    ClientObserver(RunContext context, PlayerCounters counters, HostTime hostTime, Traces traces) {
        super(context, counters, hostTime, traces.commands());
        this.divergences = traces.divergences();
        this.inputs = traces.inputs();
        this.agreement = traces.agreement();
        this.snapshots = counters.of(Metrics.SNAPSHOTS);

        this.errors = counters.of(Metrics.ERROR);
        this.leads = context.catalog().has(Metrics.LEAD) ? counters.of(Metrics.LEAD) : null;
        this.ages = counters.of(Metrics.SNAPSHOT_AGE);
    }

    void ticking() {
        if (snapshotSentAt != NONE && context.playing(hostTime.time())) {
            ages.addNanos(hostTime.time() - snapshotSentAt);
        }
    }

    /** Whether a snapshot that was sent after time zero came over the link as the scenario set it. */
    boolean reached() {
        return reached;
    }

    double lead() {
        return lead;
    }

    /** Whether the server has reported on every input that was played. */
    boolean caughtUp() {
        return comparedUpTo >= inputs.lastInPlay();
    }

    /** From now on the run only waits for other players, which must not change this one's counts. */
    void settle() {
        settled = true;
    }

    @Override
    public void madeInput(long number, Controls controls, State predicted) {
        counters.listener.madeInput(number);
        inputs.made(number, controls, hostTime.time());
        downtime.madeInput(hostTime.time());
        if (leads != null && context.playing(hostTime.time())) {
            double sinceTick = (double) (hostTime.time() - context.server().tickedAt())
                    * context.rules().tickRate()
                    * 1e-9;
            lead = (double) (number - inputs.passed()) - Math.min(1, sinceTick);
            leads.addTicks(lead);
        }
        if (hostTime.time() >= context.playEnd()) {
            agreement.predicted(number, predicted);
        }
    }

    @Override
    public void historyFull() {
        tally(Metrics.INPUTS);
        tally(Metrics.HISTORY_FULL);
        downtime.waited(hostTime.time());
        counters.listener.historyFull(hostTime.time());
    }

    @Override
    public void predicted(Press press, long number, boolean allowed, boolean shown) {
        if (!((TracedPress) press).predicted) {
            divergences.add(Divergence.command((TracedPress) press, number));
        }
        super.predicted(press, number, allowed, shown);
    }

    @Override
    public void timedOut(Press press) {
        commands.timedOut((TracedPress) press, hostTime.time());
    }

    @Override
    public void shot(Press press, Shot shot) {
        if (commands.shots == null) {
            throw new IllegalArgumentException("to report a shot, list SHOT in reports()");
        }
        commands.onScreen((TracedPress) press, shot);
    }

    @Override
    public void wiped(Press rolledBack, Press newer) {
        commands.wiped((TracedPress) rolledBack, (TracedPress) newer);
    }

    @Override
    public void snapshot(boolean fresh) {
        long sentAt = hostTime.sentAt();
        if (context.playing(sentAt)) {
            snapshots.increment();
            if (!fresh) {
                counters.count(Metrics.STALE);
            }
        }
        if (!fresh) {
            return;
        }
        if (sentAt < snapshotSentAt) {
            counters.violation("snapshots_advance", "the client took a snapshot older than one that it already had");
        }
        snapshotSentAt = sentAt;
        snapshotTrip = hostTime.arrivedAt() - sentAt;
        reached |= sentAt >= 0 && hostTime.time() < context.clearAt();
    }

    @Override
    public void confirmed(long number, State predicted, State actual) {
        compared(number, predicted, actual);
        divergences.agreed(number, snapshotSentAt, predicted, actual);
    }

    private void compared(long number, State predicted, State actual) {
        comparedUpTo = number;
        if (context.playing(snapshotSentAt)) {
            errors.addMetres(context.rules().distance(predicted, actual));
        }
    }

    @Override
    public void corrected(Correction correction) {
        Cause cause = correction.cause();
        State predicted = correction.predicted();
        if (cause == null) {
            compared(correction.number(), predicted, correction.actual());
        }
        TracedCause finding =
                cause == null ? divergences.trace(correction, snapshotSentAt) : new TracedCause(cause, null, List.of());
        if (cause == null && finding.cause() == Cause.RESYNC) {
            Divergence culprit = finding.culprit();
            long since = culprit == null ? snapshotSentAt : Math.min(culprit.time, snapshotSentAt);
            finding = new TracedCause(downtime.whyOutOfStep(since, snapshotTrip), culprit, finding.shown());
        }
        if (hostTime.time() < 0 || settled) {
            return;
        }
        counters.listener.corrected(
                correction, finding, cause == null ? snapshotSentAt : hostTime.sentAt(), hostTime.time());
        countCorrection(
                finding.cause(),
                correction.metres(),
                context.tolerance().differing(predicted, correction.actual()),
                correction.replayed());
        if (correction.snapped()) {
            counters.count(Metrics.SNAPS);
        }
    }

    @Override
    public void changed(Cause cause, State before, State after) {
        throw new IllegalStateException("a client has no world step");
    }

    @Override
    public void touched(long tick) {
        divergences.add(Divergence.contact(tick));
    }
}
