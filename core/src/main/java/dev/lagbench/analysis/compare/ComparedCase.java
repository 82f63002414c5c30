package dev.lagbench.analysis.compare;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.measure.Metrics;
import java.util.List;

/**
 * One case of a comparison, whether it was just played or read from a file.
 *
 * @param broken whether an invariant broke
 * @param report a {@link ScenarioReport}, a packed one, or a saved one as maps and lists, for the outputs to pass on
 */
public record ComparedCase(
        Variant variant,
        String name,
        Digest digest,
        List<Line> lines,
        boolean broken,
        List<String> warnings,
        Object report) {

    /** How one line of {@code expect} fared. */
    public record Line(Expectation expectation, boolean passed, boolean proven) {}

    public static ComparedCase of(Variant variant, ScenarioReport report) {
        List<Line> lines = report.expectations().stream()
                .map(line -> new Line(line.expectation(), line.passed(), line.proven()))
                .toList();
        return new ComparedCase(
                variant,
                report.name(),
                report.digest(),
                lines,
                !report.violations().isEmpty(),
                report.warnings(),
                report);
    }

    public ComparedCase withReport(Object other) {
        return new ComparedCase(variant, name, digest, lines, broken, warnings, other);
    }

    public boolean hardlyPlayed() {
        return digest.value(Metrics.DOWNTIME.name(), Stat.RATE).orElse(0) >= Metrics.MUCH_DOWNTIME;
    }

    public boolean passed() {
        return !broken && lines.stream().allMatch(Line::passed);
    }

    public boolean proven() {
        return !broken && lines.stream().allMatch(Line::proven);
    }
}
