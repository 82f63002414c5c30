package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.analysis.stats.Trend;
import org.jspecify.annotations.Nullable;

/**
 * How one statistic moved from its baseline.
 *
 * @param group the group of players, or null for everyone
 */
public record Movement(@Nullable String group, GatedStatistic guard, Difference difference) {
    /** For one that is beyond chance. */
    public Trend trend() {
        return Trend.ofClear(guard.metric(), difference.change());
    }

    /** Rounded, so that a change of exactly the margin is not taken for more. */
    boolean passesMargin() {
        return Digits.round(Math.abs(difference.relative()), 9) > guard.margin();
    }

    /** The chance of so large a change in the directions that are watched, were there none. */
    double chance() {
        return guard.forbids(1) && guard.forbids(-1) ? difference.pValue() : difference.pValue() / 2;
    }
}
