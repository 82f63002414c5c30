package dev.lagbench.observe;

import dev.lagbench.game.Watcher;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.Report;

/** What is observed alike of a client and of the server's dealings with it. */
abstract class EndObserver implements Report, Watcher {
    final Session session;
    final Ledger ledger;
    final Vantage vantage;

    EndObserver(Session session, Ledger ledger, Vantage vantage) {
        this.session = session;
        this.ledger = ledger;
        this.vantage = vantage;
    }

    @Override
    public final void count(Metric.Counter counter) {
        if (tally(counter)) {
            ledger.witness.counted(counter, null, vantage.time());
        }
    }

    /** Counts it if this is play, and says whether it is. */
    final boolean tally(Metric.Counter counter) {
        boolean playing = session.playing(vantage.time());
        if (playing) {
            ledger.count(counter);
        }
        return playing;
    }

    @Override
    public final void record(Metric.Histogram histogram, double value) {
        if (!(value >= 0 && value < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("'" + histogram.name() + "' takes numbers from zero up, not " + value);
        }
        if (session.playing(vantage.time())) {
            ledger.of(histogram).add(Math.round(value * histogram.unit().steps()));
        }
    }

    @Override
    public final void buffer(String name, int size, int bound) {
        if (size > bound) {
            ledger.violation("bounded_buffers", "'" + name + "' holds " + size + ", past its bound of " + bound);
        }
    }

    @Override
    public final void mistake(String check, String message) {
        ledger.violation(check, message);
    }
}
