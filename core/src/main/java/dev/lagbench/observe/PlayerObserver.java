package dev.lagbench.observe;

import dev.lagbench.game.Field;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.Samples;
import dev.lagbench.node.PlayerReport;
import dev.lagbench.node.Press;
import java.util.List;

/** What is observed alike of a client and of a peer. */
abstract class PlayerObserver extends EndObserver implements PlayerReport {
    final CommandTrace commands;
    final Downtime downtime;
    private final Samples roundTrips;

    PlayerObserver(Session session, Ledger ledger, Vantage vantage, CommandTrace commands) {
        super(session, ledger, vantage);
        this.commands = commands;
        this.downtime = new Downtime(session, ledger);
        this.roundTrips = ledger.of(Metrics.RTT);
    }

    @Override
    public final void roundTrip(long nanos) {
        if (session.playing(vantage.time()) && vantage.time() >= nanos) {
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
            ledger.witness.predicted(press, number, allowed, vantage.time());
        }
        traced.allowed = allowed;
        traced.shown |= shown;
    }

    @Override
    public final void resolved(Press press, Verdict verdict) {
        commands.resolved((TracedPress) press, verdict, vantage.time());
    }

    /** {@code replayed} is negative under a model that runs nothing again. */
    final void countCorrection(Cause cause, double metres, List<Field> fields, int replayed) {
        ledger.count(cause.counter());
        ledger.of(Metrics.CORRECTION_SIZE).addMetres(metres);
        for (Field field : fields) {
            ledger.count(Metrics.correctedField(field.name()));
        }
        if (replayed >= 0) {
            ledger.of(Metrics.REPLAY_DEPTH).addTicks(replayed);
        }
    }
}
