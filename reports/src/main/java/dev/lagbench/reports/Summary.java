package dev.lagbench.reports;

import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.Violation;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.settings.Dimension;
import dev.lagbench.study.Judgement;
import dev.lagbench.study.Report;
import dev.lagbench.study.Stat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The terminal summary of one scenario: the verdict, then the evidence, on about one screen. */
public final class Summary {
    private static final int MOST_VIOLATIONS = 5;

    /** Downtime of this share of play belongs beside the verdict. */
    private static final double MUCH_DOWNTIME = 0.25;

    private Summary() {}

    /** Lines that each end in a line feed. Users' text in them cannot act on the terminal. */
    public static String of(Report report, boolean colour) {
        return of(report, report.passed(), outcome(report), colour);
    }

    /** The same, under a verdict that takes in the gate's. */
    public static String of(Suite.ScenarioResult one, boolean colour) {
        String findings = GateFindings.text(one, colour);
        String heading =
                new Table("l").row(Tone.STRONG.of("Against the baseline")).render(colour);
        return of(one.report(), one.passed(), one.outcome(), colour)
                + (findings.isEmpty() ? "" : "\n" + heading + findings);
    }

    private static String of(Report report, boolean passed, String outcome, boolean colour) {
        return Stream.of(
                        verdict(passed, report.name() + ": " + outcome).row(Cell.EMPTY, Cell.faint(whatRan(report))),
                        violations(report.violations()),
                        ExpectationsTable.of(report.expectations()),
                        CausesTable.of(report.total()),
                        CausesTable.others(report.total()),
                        HistogramsTable.of(report),
                        GroupsTable.of(report.groups()),
                        LinkTable.of(report),
                        warnings(report.warnings()))
                .filter(table -> table.size() > 0)
                .map(table -> table.render(colour))
                .collect(Collectors.joining("\n"));
    }

    /** The broken invariants and the expectations. */
    public static String evidence(Report report) {
        return violations(report.violations()).render(false)
                + ExpectationsTable.of(report.expectations()).render(false);
    }

    static Table verdict(boolean passed, String words) {
        return new Table("ll").row(passed ? Tone.GOOD.of("PASS") : Tone.BAD.of("FAIL"), Tone.STRONG.of(words));
    }

    static String outcome(Report report) {
        double down = report.total().value(Metrics.DOWNTIME, Stat.RATE).orElse(0);
        return ofExpectations(report)
                + (down < MUCH_DOWNTIME
                        ? ""
                        : "; players were cut off or frozen for " + Figures.percent(down, 2) + " of the time");
    }

    private static String ofExpectations(Report report) {
        List<Judgement> lines = report.expectations();
        long failed = lines.stream().filter(line -> !line.passed()).count();
        long unproven =
                lines.stream().filter(line -> line.passed() && !line.proven()).count();
        String all = Figures.counted(lines.size(), "expectation");
        if (!report.violations().isEmpty()) {
            return "an invariant broke, so these numbers are not to be trusted";
        }
        if (lines.isEmpty()) {
            return "no expectations were set";
        }
        if (failed > 0) {
            return failed + " of " + all + " failed";
        }
        return all + " held" + (unproven > 0 ? " (" + unproven + " not proven)" : "");
    }

    static String whatRan(Report report) {
        int players = report.groups().stream().mapToInt(Report.Group::players).sum();
        List<String> parts = new ArrayList<>();
        if (report.settings().get("netcode") instanceof Map<?, ?> netcode
                && report.settings().get("game") instanceof Map<?, ?> game) {
            parts.add(ImplementationName.in(netcode) + " netcode on " + ImplementationName.in(game));
        }
        parts.add(Figures.counted(players, "player"));
        parts.add(Figures.counted(report.runs(), "run") + " of "
                + Dimension.TIME.format((double) report.durationNanos()));
        parts.add("seed " + report.seed());
        return String.join(", ", parts);
    }

    static Table violations(List<Violation> violations) {
        Table table = new Table("ll");
        for (Violation violation : violations.subList(0, Math.min(MOST_VIOLATIONS, violations.size()))) {
            String at = BigDecimal.valueOf(violation.atNanos(), 9)
                    .setScale(3, RoundingMode.HALF_UP)
                    .toPlainString();
            table.row(
                    Tone.BAD.of("Broken"),
                    Cell.plain(violation.check() + ", in run " + violation.run() + " for player " + violation.player()
                            + " at " + at + "s: " + violation.message()));
        }
        if (violations.size() > MOST_VIOLATIONS) {
            table.row(Cell.EMPTY, Cell.faint((violations.size() - MOST_VIOLATIONS) + " more are in report.json"));
        }
        return table;
    }

    static Table warnings(List<String> warnings) {
        Table table = new Table("ll");
        warnings.forEach(warning -> table.row(Tone.DOUBTFUL.of("Warning"), Cell.plain(warning)));
        return table;
    }
}
