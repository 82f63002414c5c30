package dev.lagbench.observe;

import dev.lagbench.game.Field;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.PlayerReport;
import dev.lagbench.node.Press;
import dev.lagbench.results.Samples;
import java.util.List;

/** What is observed alike of a client and of a peer. */
abstract class PlayerObserver extends EndObserver implements PlayerReport {
    final CommandTrace commands;
    final Downtime downtime;
    private final Samples roundTrips;

    PlayerObserver(RunContext context, PlayerCounters counters, HostTime hostTime, CommandTrace commands) {
        super(context, counters, hostTime);
        this.commands = commands;
        this.downtime = new Downtime(context, counters);
        this.roundTrips = counters.of(Metrics.RTT);
    }

    @Override
    public final void roundTrip(long nanos) {
        if (context.playing(hostTime.time()) && hostTime.time() >= nanos) {
            roundTrips.addNanos(nanos);
        }
    }

    @Override
    public void predicted(Press press, long number, boolean allowed, boolean shown) {
        TracedPress traced = (TracedPress) press;
        if (!traced.predicted) {
            traced.predicted = true;
            traced.allowedWhenPressed = allowed;
            traced.number = number;
            counters.listener.predicted(press, number, allowed, hostTime.time());
        }
        traced.allowed = allowed;
        traced.shown |= shown;
    }

    @Override
    public final void resolved(Press press, Verdict verdict) {
        commands.resolved((TracedPress) press, verdict, hostTime.time());
    }

    /** {@code replayed} is negative under a model that runs nothing again. */
    final void countCorrection(Cause cause, double metres, List<Field> fields, int replayed) {
        counters.count(cause.counter());
        counters.of(Metrics.CORRECTION_SIZE).addMetres(metres);
        for (Field field : fields) {
            counters.count(Metrics.correctedField(field.name()));
        }
        if (replayed >= 0) {
            counters.of(Metrics.REPLAY_DEPTH).addTicks(replayed);
        }
    }
}
