package dev.lagbench.analysis.stats;

import java.util.function.DoubleUnaryOperator;

/**
 * A 95% confidence interval.
 *
 * @param high infinite where the runs hold too few samples to bound it
 */
public record Interval(double low, double high) {
    Interval map(DoubleUnaryOperator increasing) {
        return new Interval(increasing.applyAsDouble(low), increasing.applyAsDouble(high));
    }
}
