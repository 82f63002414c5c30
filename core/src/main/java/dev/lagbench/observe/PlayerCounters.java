package dev.lagbench.observe;

import dev.lagbench.measure.Metric;
import dev.lagbench.results.Count;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Results;
import dev.lagbench.results.Samples;
import dev.lagbench.results.Violation;
import java.util.HashSet;
import java.util.Set;

/** Where one player's counts and broken invariants go. */
final class PlayerCounters {
    private final RunContext context;
    private final Meter meter;
    private final int player;
    private final Set<String> broken = new HashSet<>();

    IncidentListener listener = IncidentListener.NONE;

    PlayerCounters(RunContext context, Meter meter, int player) {
        this.context = context;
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
            context.catalog().find(whole).ifPresent(metric -> count((Metric.Counter) metric));
        }
    }

    /** Only the first breach of each check is kept, since the rest follow from it. */
    void violation(String check, String message) {
        if (broken.add(check) && context.violations().size() < Results.MOST_VIOLATIONS) {
            context.violations()
                    .add(new Violation(
                            check, context.run(), player + 1, context.clock().now(), message));
        }
    }
}
