package dev.lagbench.study;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** Holds one expectation against the statistics of the players that it is about. */
public final class Judge {
    /** If this many runs all keep a bound, then with 95% confidence 95% of all runs do: 0.95^59 < 0.05. */
    private static final int RUNS_FOR_AN_EXTREME = 59;

    private static final int MOST_RUNS_SUGGESTED = 1_000_000;

    private final Expectation line;
    private final Statistics statistics;
    private final int runs;
    private final OptionalDouble value;
    private final Optional<Interval> interval;

    private Judge(Expectation line, Statistics statistics) {
        this.line = line;
        this.statistics = statistics;
        this.runs = statistics.pooled().runs();
        this.value = statistics.value(line.metric(), line.stat());
        this.interval = statistics.interval(line.metric(), line.stat());
    }

    public static Judgement judge(Expectation line, Statistics statistics) {
        return new Judge(line, statistics).judge();
    }

    private Judgement judge() {
        long unreached = statistics.count(Metrics.UNREACHED);
        if (unreached > 0 && needsSnapshots(line.metric())) {
            return failed("nothing was measured for a player whom no snapshot reached (unreached_players: " + unreached
                    + ")");
        }
        if (value.isEmpty()) {
            return withNoValue();
        }
        if (!line.operator().holds(value.getAsDouble(), line.limit())) {
            return failed("");
        }
        if (line.stat() == Stat.MIN || line.stat() == Stat.MAX) {
            return extreme();
        }
        if (interval.isEmpty()) {
            return unproven("one run has no interval");
        }
        return line.operator().holdsThroughout(interval.get(), line.limit()) ? proven("") : withinChance();
    }

    private static boolean needsSnapshots(Metric metric) {
        return metric.equals(Metrics.SNAPS) || (metric.name() + ".").startsWith(Metrics.CORRECTIONS.name() + ".");
    }

    private Judgement withNoValue() {
        if (line.metric() instanceof Metric.Counter counter) {
            String base = line.stat() == Stat.RATE ? "there were no " + counter.base() : "no time was played";
            return failed("nothing was measured: " + base);
        }
        if (!line.operator().isUpperBound()) {
            return failed("nothing was measured: there were no samples");
        }
        return runs > 1 ? proven("there were no samples") : unproven("there were no samples, in a single run");
    }

    /** One sample shows that an extreme passes a limit. That it stays inside one is a claim about every run. */
    private Judgement extreme() {
        boolean witnessed = line.stat() == Stat.MAX
                ? line.operator().isLowerBound()
                : line.operator().isUpperBound();
        int needed = witnessed ? 2 : RUNS_FOR_AN_EXTREME;
        return runs >= needed ? proven("") : provenBy(needed);
    }

    private Judgement withinChance() {
        if (line.limit() == 0 && value.getAsDouble() == 0) {
            return unproven("no number of runs proves never; a small limit on a rate or per_minute can be proven");
        }
        if (line.operator() == Operator.EQUAL || value.getAsDouble() == line.limit()) {
            return unproven("no number of runs proves an exact value; a limit with some room can be proven");
        }
        if (line.stat() == Stat.COUNT) {
            return unproven("a total grows with the runs; a limit per_run, per_minute or on a rate can be proven");
        }
        long needed = Bisection.first(
                runs + 1L,
                MOST_RUNS_SUGGESTED + 1L,
                more -> statistics
                        .interval(line.metric(), line.stat(), (int) more)
                        .filter(narrower -> line.operator().holdsThroughout(narrower, line.limit()))
                        .isPresent());
        if (needed > MOST_RUNS_SUGGESTED) {
            return unproven("too close to its limit for a million runs to prove");
        }
        return provenBy(BigDecimal.valueOf(needed)
                .round(new MathContext(2, RoundingMode.UP))
                .intValue());
    }

    private Judgement failed(String note) {
        return new Judgement(line, value, interval, false, false, OptionalInt.empty(), note);
    }

    private Judgement proven(String note) {
        return new Judgement(line, value, interval, true, true, OptionalInt.empty(), note);
    }

    private Judgement unproven(String note) {
        return new Judgement(line, value, interval, true, false, OptionalInt.empty(), note);
    }

    private Judgement provenBy(int needed) {
        return new Judgement(
                line, value, interval, true, false, OptionalInt.of(needed), "it would take about " + needed + " runs");
    }
}
