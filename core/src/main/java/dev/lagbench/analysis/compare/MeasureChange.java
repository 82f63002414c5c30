package dev.lagbench.analysis.compare;

import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Trend;
import java.util.List;
import java.util.Optional;

/**
 * How a measure changed from one case to another, in its own unit.
 *
 * @param against the index of the case that it changed from
 * @param relative the change as a share of the value before; infinite for a rise from zero
 * @param interval of the change, at 95%
 */
public record MeasureChange(
        int against, double change, double relative, Interval interval, boolean paired, Trend trend) {
    /** A change of up to this share is not worth a row, and decides no contest. */
    static final double SLIGHT = 0.01;

    /** Empty where either case measured nothing. */
    static Optional<MeasureChange> between(List<ComparedCase> cases, int before, int after, Measure measure) {
        return Difference.between(
                        cases.get(before).digest(),
                        cases.get(after).digest(),
                        measure.metric().name(),
                        measure.stat())
                .map(found -> {
                    Interval interval = found.interval(0.95);
                    return new MeasureChange(
                            before,
                            found.change(),
                            found.relative(),
                            interval,
                            found.paired(),
                            trend(found, interval, measure));
                });
    }

    private static Trend trend(Difference found, Interval interval, Measure measure) {
        boolean bounded = Double.isFinite(interval.low()) && Double.isFinite(interval.high());
        if (interval.low() > 0 || interval.high() < 0 || (!bounded && found.pValue() < 0.05)) {
            return Trend.ofClear(measure.metric(), found.change());
        }
        // What doubles, appears or vanishes and is still not clear has hardly been seen.
        return bounded && Math.abs(found.relative()) < 1 ? Trend.NO_CLEAR_CHANGE : Trend.TOO_FEW_SAMPLES;
    }

    public boolean beyondChance() {
        return trend.isClear();
    }

    MeasureChange asMerelyMoved() {
        return new MeasureChange(against, change, relative, interval, paired, Trend.MOVED);
    }

    /** With too few samples there is no telling, so any real change is shown. */
    boolean isNews() {
        return Math.abs(relative) > SLIGHT && trend != Trend.NO_CLEAR_CHANGE;
    }
}
