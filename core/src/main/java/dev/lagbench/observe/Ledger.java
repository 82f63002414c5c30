package dev.lagbench.observe;

import dev.lagbench.measure.Count;
import dev.lagbench.measure.Meter;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Results;
import dev.lagbench.measure.Samples;
import dev.lagbench.measure.Violation;
import java.util.HashSet;
import java.util.Set;

/** Where one player's counts and broken invariants go. */
final class Ledger {
    private final Session session;
    private final Meter meter;
    private final int player;
    private final Set<String> broken = new HashSet<>();

    Witness witness = Witness.NONE;

    Ledger(Session session, Meter meter, int player) {
        this.session = session;
        this.meter = meter;
        this.player = player;
    }

    Count of(Metric.Counter counter) {
        return meter.of(counter);
    }

    Samples of(Metric.Histogram histogram) {
        return meter.of(histogram);
    }

    /** Adds one to a counter and to each counter that it is a part of. */
    void count(Metric.Counter counter) {
        meter.of(counter).increment();
        if (counter.addsUp()) {
            String whole = counter.name().substring(0, counter.name().lastIndexOf('.'));
            session.catalog().find(whole).ifPresent(metric -> count((Metric.Counter) metric));
        }
    }

    /** Only the first breach of each check is kept, since the rest follow from it. */
    void violation(String check, String message) {
        if (broken.add(check) && session.violations().size() < Results.MOST_VIOLATIONS) {
            session.violations()
                    .add(new Violation(
                            check, session.run(), player + 1, session.clock().now(), message));
        }
    }
}
