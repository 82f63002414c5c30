package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Trend;
import java.util.List;
import java.util.Optional;

/**
 * One scenario beside its baseline.
 *
 * @param identical whether the runs gave exactly the baseline's results
 * @param others the clear changes that do not fail: improvements, and moves that are neither better nor worse
 * @param unclear the faults that the baseline never met, and these runs met too seldom to rule out chance
 * @param missing the metrics and groups that the baseline measured, and these runs did not or hardly did
 * @param unjudged the statistics and groups that the baseline lacks
 * @param blind whether something changed that those might have shown
 * @param outdated the metrics that the baseline counted differently, which are not compared
 * @param sensitivity for each statistic of all players together
 */
public record Assessment(
        boolean identical,
        List<Regression> regressions,
        List<Movement> others,
        List<Movement> unclear,
        List<String> missing,
        List<String> unjudged,
        boolean blind,
        List<String> outdated,
        List<Sensitivity> sensitivity,
        List<SettingChange> changes,
        int baselineRuns) {
    /** A statistic that moved the wrong way beyond chance and beyond its margin, with the cause that grew where one did. */
    public record Regression(Movement movement, Optional<Movement> cause) {}

    /** About the smallest change that would fail the gate 19 times in 20; infinite where none would. */
    public record Sensitivity(GatedStatistic guard, double before, double rise) {}

    public boolean passed() {
        return regressions.isEmpty() && missing.isEmpty() && !blind;
    }

    public List<Movement> improvements() {
        return others.stream().filter(move -> move.trend() == Trend.BETTER).toList();
    }
}
