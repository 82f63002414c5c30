package dev.lagbench.analysis.stats;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.TDistribution;

/** Student's t. Results are rounded, since the library's last digits may differ between CPUs. */
public record StudentT(int degreesOfFreedom) {
    private static final double MISSED = 0.05;
    private static final Map<List<Number>, Double> KNOWN = new ConcurrentHashMap<>();

    /** The value that is exceeded with this chance. */
    public double beyond(double tail) {
        return KNOWN.computeIfAbsent(
                List.of(degreesOfFreedom, tail),
                key -> Digits.round(TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(tail), 4));
    }

    /** The true distance, in standard errors, at which {@link #beyond} is exceeded 19 times in 20. */
    double caught(double tail) {
        return beyond(tail) + beyond(MISSED);
    }

    double tail(double t) {
        return Digits.round(TDistribution.of(degreesOfFreedom).survivalProbability(t), 4);
    }
}
