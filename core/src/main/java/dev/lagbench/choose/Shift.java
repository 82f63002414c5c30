package dev.lagbench.choose;

import dev.lagbench.study.Difference;
import dev.lagbench.study.Interval;
import java.util.Optional;

/**
 * How a measure changed from one case to another, in its own unit.
 *
 * @param relative the change as a share of the value before; infinite for a rise from zero
 * @param interval of the change, at 95%
 */
public record Shift(double change, double relative, Interval interval, boolean paired) {
    /** A change of up to this share is not worth a row, and decides no contest. */
    static final double SLIGHT = 0.01;

    /** Empty where either case measured nothing. */
    static Optional<Shift> between(Contender before, Contender after, Measure measure) {
        return Difference.between(
                        before.digest(), after.digest(), measure.metric().name(), measure.stat())
                .map(found -> new Shift(found.change(), found.relative(), found.interval(0.95), found.paired()));
    }

    public boolean beyondChance() {
        return interval.low() > 0 || interval.high() < 0;
    }

    /** With one run there is no telling, so any real change is shown. */
    boolean isNews() {
        return Math.abs(relative) > SLIGHT && (beyondChance() || isUnbounded());
    }

    public boolean isUnbounded() {
        return Double.isInfinite(interval.low()) && Double.isInfinite(interval.high());
    }
}
