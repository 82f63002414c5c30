package dev.lagbench.study;

import java.util.List;
import java.util.Optional;

/**
 * One scenario beside its baseline.
 *
 * @param sensitivity for each statistic of all players together
 * @param uncompared the statistics and groups that only one side measured
 */
public record Assessment(
        List<Regression> regressions,
        List<Movement> improvements,
        List<Sensitivity> sensitivity,
        List<SettingChange> changes,
        List<String> uncompared) {
    /** A statistic that is worse beyond chance and beyond its margin, with the cause that grew where one did. */
    public record Regression(Movement movement, Optional<Movement> cause) {}

    /** About the smallest rise that would fail the gate four times in five; infinite where none would. */
    public record Sensitivity(Guard guard, double before, double rise) {}
}
