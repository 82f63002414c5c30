package dev.lagbench.observe;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Start;
import dev.lagbench.game.State;
import dev.lagbench.game.Tolerance;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Distribution;
import dev.lagbench.results.Meter;
import dev.lagbench.scenario.Registry;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.clock.Clock;
import java.util.ArrayList;
import java.util.List;

/** What the observers of a run need, for a test that plays the netcode's part by hand. Times are in milliseconds. */
final class Observed {
    static final Rules RULES = Registry.defaultRules(Registry.DEFAULT_GAME);

    final Clock clock = new Clock(0, 2);
    final Meter meter = new Meter();
    final RunContext context;
    final PlayerCounters counters;

    Observed(long playEnd, Metric... declared) {
        Tolerance tolerance = new Tolerance(RULES, Values.NONE);
        List<Metric> metrics = new ArrayList<>(List.of(declared));
        metrics.add(Metrics.PLAY_TIME);
        context = new RunContext(
                1,
                2,
                clock,
                nanos(playEnd),
                nanos(playEnd + 10_000),
                RULES,
                new Catalog(metrics),
                tolerance,
                tolerance,
                new HostTime(clock),
                new ArrayList<>());
        counters = new PlayerCounters(context, meter, 0);
    }

    static long nanos(long millis) {
        return millis * Nanos.MILLI;
    }

    /** Moves the clock on, and gives its time in nanoseconds. */
    long at(long millis) {
        clock.runUntil(nanos(millis));
        return clock.now();
    }

    /** So many metres east. */
    static State state(double x) {
        return state(x, 0);
    }

    static State state(double x, double z) {
        return RULES.spawn(new Start(x, z, 0, 0, RULES.bodies().get(0)));
    }

    /** In the steps of its unit. */
    Distribution samples(Metric.Histogram histogram) {
        return meter.toTally(context.catalog(), 1).distribution(histogram.name());
    }

    long count(Metric.Counter counter) {
        return meter.of(counter).value();
    }
}
