package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Bisection;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Ratio;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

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
    private final DowntimeShare standstill;

    /** The line's limit, less what a fault by the minute would gain from the minutes that were not played. */
    private final double limit;

    private Judge(Expectation line, Statistics statistics, DowntimeShare standstill) {
        this.line = line;
        this.statistics = statistics;
        this.runs = statistics.pooled().runs();
        this.value = statistics.value(line.metric(), line.stat());
        this.interval = statistics.interval(line.metric(), line.stat());
        boolean flattered = line.isUpperBound() && line.metric().meaning().flatteredByStandstill();
        this.standstill = flattered && !Metrics.countsTime(line.metric()) ? standstill : DowntimeShare.NONE;
        this.limit = line.limit() * (line.stat() == Stat.PER_MINUTE ? 1 - this.standstill.share() : 1);
    }

    /** Each line, in order. {@code total} is all the groups together. */
    static List<Judgement> judge(List<Expectation> lines, Statistics total, List<ScenarioReport.Group> groups) {
        Function<Expectation, Statistics> concerned = line -> groups.stream()
                .filter(group -> group.name().equals(line.group()))
                .map(ScenarioReport.Group::statistics)
                .findFirst()
                .orElse(total);
        List<Judgement> asked = lines.stream()
                .filter(DowntimeShare::isAskedBy)
                .map(line -> judge(line, concerned.apply(line)))
                .toList();
        return lines.stream()
                .map(line -> new Judge(line, concerned.apply(line), DowntimeShare.of(line, asked, groups)).judge())
                .toList();
    }

    /** Takes no account of downtime. */
    public static Judgement judge(Expectation line, Statistics statistics) {
        return new Judge(line, statistics, DowntimeShare.NONE).judge();
    }

    private Judgement judge() {
        Judgement measured = value.isEmpty() ? withNoValue() : withValue(value.getAsDouble());
        boolean plainlyFails = !measured.passed() && (measured.note().isEmpty() || value.isEmpty());
        if (standstill.mostly() && !plainlyFails) {
            return unmeasured(standstill.whyNothingHolds());
        }
        long unreached = statistics.count(Metrics.UNREACHED);
        if (unreached > 0 && needsSnapshots(line.metric())) {
            return unmeasured("nothing was measured for a player whom no snapshot reached (unreached_players: "
                    + unreached + ")");
        }
        return measured.passed() && line.isUpperBound() ? withWhatIsWorseStill(measured) : measured;
    }

    /** A metric leaves out what never finished, and a bound on it must not gain from that. */
    private Judgement withWhatIsWorseStill(Judgement measured) {
        if (line.metric().equals(Metrics.RAN_LATE) && !holdsWithRefusedAsLate()) {
            return failed("it holds only because commands that came later still were refused");
        }
        boolean censored = line.metric().equals(Metrics.CONFIRM_TIME) && statistics.count(Metrics.TIMEOUTS) > 0;
        return censored ? withTimeouts(measured) : measured;
    }

    private boolean holdsWithRefusedAsLate() {
        double refused = statistics
                .pooled()
                .catalog()
                .find("commands.refused.late")
                .map(late -> statistics.value(late, line.stat()).orElse(0))
                .orElse(0.0);
        return line.operator().holds(value.orElse(0) + refused, limit);
    }

    private static boolean needsSnapshots(Metric metric) {
        return metric.equals(Metrics.SNAPS) || (metric.name() + ".").startsWith(Metrics.CORRECTIONS.name() + ".");
    }

    private Judgement withValue(double measured) {
        if (!line.operator().holds(measured, line.limit())) {
            return failed("");
        }
        if (!line.operator().holds(measured, limit)) {
            return failed("it holds only because players could not play for "
                    + DowntimeShare.percent(standstill.share()) + " of the time, and not for each minute played");
        }
        if (line.stat() == Stat.MIN || line.stat() == Stat.MAX) {
            return extreme();
        }
        if (interval.isEmpty()) {
            return unproven("one run has no interval");
        }
        if (line.operator().holdsThroughout(interval.get(), limit)) {
            return proven("");
        }
        return noFaultPassedTheLimit() ? keptByEveryRun("") : withinChance();
    }

    private Judgement withNoValue() {
        if (line.metric() instanceof Metric.Counter counter) {
            String base = line.stat() == Stat.RATE ? "there were no " + counter.base() : "no time was played";
            return unmeasured("nothing was measured: " + base);
        }
        String fault = line.metric().meaning().sizeOf();
        if (fault != null
                && line.operator().isUpperBound()
                && statistics.pooled().count(fault) == 0) {
            return keptByEveryRun("there were no " + fault);
        }
        return unmeasured(
                line.metric().equals(Metrics.CONFIRM_TIME)
                        ? "nothing was measured: no press was confirmed"
                        : "nothing was measured: there were no samples");
    }

    /** A few faults that all keep the limit are as good as none, though they are too few to bound a percentile. */
    private boolean noFaultPassedTheLimit() {
        return line.metric().meaning().sizeOf() != null
                && line.stat() != Stat.COUNT
                && line.operator().isUpperBound()
                && line.operator()
                        .holds(statistics.value(line.metric(), Stat.MAX).orElseThrow(), limit);
    }

    private Judgement keptByEveryRun(String note) {
        return runs >= RUNS_FOR_AN_EXTREME
                ? proven(note)
                : provenBy(RUNS_FOR_AN_EXTREME, note.isEmpty() ? "" : note + "; ");
    }

    /** A press that timed out was never confirmed, so it counts as slower than any limit. */
    private Judgement withTimeouts(Judgement ofTheConfirmed) {
        if (line.stat() == Stat.COUNT || line.stat() == Stat.MIN) {
            return ofTheConfirmed;
        }
        boolean ranked = line.stat().share() > 0;
        Ratio slow = statistics.unconfirmedAfter(ranked ? limit : Integer.MAX_VALUE);
        double allowed = ranked ? 1 - line.stat().share() : 0.5;
        double share = slow.sum() / slow.base();
        Interval bounds = runs > 1 ? slow.ofEvents() : new Interval(0, 1);
        if (share > allowed) {
            String note =
                    DowntimeShare.percent(share) + " of the presses timed out" + (ranked ? " or took longer" : "");
            return new Judgement(
                    line, value, interval, false, false, bounds.low() > allowed, OptionalInt.empty(), note);
        }
        return bounds.high() <= allowed || !ofTheConfirmed.proven()
                ? ofTheConfirmed
                : unproven("with the presses that timed out, it is close to its limit");
    }

    /** One sample shows that an extreme passes a limit. That it stays inside one is a claim about every run. */
    private Judgement extreme() {
        boolean witnessed = line.stat() == Stat.MAX
                ? line.operator().isLowerBound()
                : line.operator().isUpperBound();
        int needed = witnessed ? 2 : RUNS_FOR_AN_EXTREME;
        return runs >= needed ? proven("") : provenBy(needed, "");
    }

    private Judgement withinChance() {
        if (line.limit() == 0 && value.getAsDouble() == 0) {
            return unproven("it did not happen in these runs; for proof, set a small limit on its rate or per_minute");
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
                        .filter(narrower -> line.operator().holdsThroughout(narrower, limit))
                        .isPresent());
        if (needed > MOST_RUNS_SUGGESTED) {
            return unproven("too close to its limit for a million runs to prove");
        }
        return provenBy(
                BigDecimal.valueOf(needed)
                        .round(new MathContext(2, RoundingMode.UP))
                        .intValue(),
                "");
    }

    private Judgement failed(String note) {
        boolean refuted = interval.map(bounds -> !line.operator().holds(bounds.low(), limit)
                        && !line.operator().holds(bounds.high(), limit))
                .orElse(runs > 1);
        return new Judgement(line, value, interval, false, false, refuted, OptionalInt.empty(), note);
    }

    private Judgement unmeasured(String note) {
        return new Judgement(line, value, interval, false, false, true, OptionalInt.empty(), note);
    }

    private Judgement proven(String note) {
        return new Judgement(line, value, interval, true, true, false, OptionalInt.empty(), note);
    }

    private Judgement unproven(String note) {
        return new Judgement(line, value, interval, true, false, false, OptionalInt.empty(), note);
    }

    private Judgement provenBy(int needed, String preamble) {
        String note = preamble + "it would take about " + needed + " runs";
        return new Judgement(line, value, interval, true, false, false, OptionalInt.of(needed), note);
    }
}
