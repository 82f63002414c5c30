package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Series;
import dev.lagbench.analysis.stats.StudentT;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Batches;
import java.util.Optional;

/** How large a rise in one fault the gate has to catch, and how many runs that takes, judging by a baseline. */
public final class GatePower {
    /** A fault that 20 runs show ten times. The gate need not catch a smaller rise than this, whatever it starts from. */
    private static final double LEAST_PER_RUN = 0.5;

    /** The same for downtime, as a share of play. */
    private static final double LEAST_DOWNTIME = 0.01;

    /** Where runs are cheap, a fault that is not rare is held to this. */
    private static final double WANTED_RISE = 0.2;

    /** A baseline is sized to miss less often than the promised 5%, since its own spread is only an estimate. */
    private static final double MISSED_BY_DESIGN = 0.005;

    public static final int MOST_RUNS = 1_000_000;

    /** The gate has fewer runs than it needs to catch this fault doubling. */
    public record Shortfall(GatedStatistic guard, int needed, int available) {}

    private final GatedStatistic guard;
    private final Series series;
    private final int runs;

    /** In the unit of the guard's statistic, as are the rises. */
    private final double least;

    private GatePower(GatedStatistic guard, Series series, Digest baseline) {
        this.guard = guard;
        this.series = series;
        this.runs = baseline.totalRuns();
        double events = Metrics.countsTime(guard.metric())
                ? LEAST_DOWNTIME * baseline.count(Metrics.PLAY_TIME.name())
                : LEAST_PER_RUN * runs;
        this.least = events / series.base();
    }

    /** Empty unless the guard is on a count of something that may be a fault, and the baseline has it. */
    static Optional<GatePower> of(GatedStatistic guard, Digest baseline) {
        Meaning meaning = guard.metric().meaning();
        boolean fault = guard.metric() instanceof Metric.Counter
                && (meaning.role() == Meaning.Role.FAULT || meaning.better() == Metric.Better.UNDECLARED);
        return baseline.series(guard.metric().name(), guard.stat())
                .filter(series -> fault)
                .map(series -> new GatePower(guard, series, baseline));
    }

    /** A doubling. A wide margin allows more. */
    double requiredRise() {
        return Math.max(least, Math.max(1, 2 * guard.margin()) * series.value());
    }

    double wantedRise() {
        return isRare() ? requiredRise() : Math.max(WANTED_RISE, 2 * guard.margin()) * series.value();
    }

    /** Whether so many runs meet it often enough to meet a change in it. Nothing is asked of a rare fault. */
    boolean showsIn(int someRuns) {
        return isRare() || burstsPerRun() * someRuns >= 4;
    }

    private boolean isRare() {
        return series.value() < least / 2 || burstsPerRun() < LEAST_PER_RUN / 2;
    }

    private double burstsPerRun() {
        return series.sum() / series.burstSize() / runs;
    }

    Optional<Shortfall> shortfall(int available, double chance) {
        return runsFor(requiredRise(), chance, 0.05) <= available
                ? Optional.empty()
                : Optional.of(new Shortfall(guard, runsFor(requiredRise(), chance), available));
    }

    /** The runs to store, so as to catch this rise on another seed at this chance of a false alarm. */
    int runsFor(double rise, double chance) {
        return runsFor(rise, chance, MISSED_BY_DESIGN);
    }

    /** Solves rise² = t²(variance of both sides + burst × rise), where both terms shrink as runs are added. */
    private int runsFor(double rise, double chance, double missed) {
        StudentT student = new StudentT(Batches.MOST - 1);
        double t = student.beyond(chance) + student.beyond(missed);
        double burst = series.burstSize() / series.base();
        double needed = runs * t * t * (2 * series.variance() + burst * rise) / (rise * rise);
        // Whole batches, which a spread needs however steady the fault is.
        return (int) Math.min(MOST_RUNS, Math.max(1, Math.ceil(needed / Batches.MOST)) * Batches.MOST);
    }
}
