package dev.lagbench.reports;

import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.explain.story.Story;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Preformatted;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.html.RecordingPlots;
import dev.lagbench.results.Violation;
import dev.lagbench.settings.Dimension;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The document of one scenario: the verdict, then the evidence, which fits about one screen of a terminal. */
public final class Summary {
    private static final int MOST_VIOLATIONS = 5;

    private Summary() {}

    /** Without a gate or a recording. */
    public static Document of(ScenarioReport report) {
        return of(report, report.passed(), outcome(report), List.of(), List.of())
                .because(MainReason.of(report));
    }

    /** Under a verdict that takes in the gate's. */
    public static Document of(Suite.ScenarioResult one, Story shown) {
        String gate = "Against the baseline";
        return of(
                        one.report(),
                        one.passed(),
                        one.outcome(),
                        List.of(RecordingPlots.run(shown, titleOfRun(one, shown.run()))),
                        List.of(Section.urgent(gate, GateFindings.of(one, gate))))
                .because(MainReason.of(one))
                .underIndex();
    }

    private static String titleOfRun(Suite.ScenarioResult one, int run) {
        return one.decisiveRegression()
                .filter(regression -> one.worstRun(regression) == run)
                .map(regression -> "Run " + run + ", with the regression")
                .orElse(one.report().runs() > 1 ? "The worst run" : "The run");
    }

    private static Document of(
            ScenarioReport report, boolean passed, String outcome, List<Section> recording, List<Section> gate) {
        List<Section> sections = new ArrayList<>();
        sections.add(Section.urgent("Broken invariants", violations(report.violations())));
        sections.add(Section.of(
                "Expectations",
                report.runs() > 1
                        ? "Each value with its 95% interval. A line is proven when all of the interval lies on the green side."
                        : "One run has no interval, so it proves nothing.",
                ExpectationsTable.of(report.expectations())));
        sections.add(CausesTable.faults(report.total()));
        sections.addAll(recording);
        sections.add(CausesTable.others(report.total()));
        sections.add(HistogramsTable.of(report));
        sections.add(GroupsTable.of(report.groups()));
        sections.add(Section.of(
                "The link",
                "As measured, with stalls, outages and the timeline, beside the link as set.",
                LinkTable.of(report)));
        sections.add(Section.urgent("Warnings", warnings(report.warnings())));
        sections.addAll(gate);
        return new Document(
                badge(passed, report), report.name(), outcome, whatRan(report), Document.Headline.FULL, sections);
    }

    /** The broken invariants and the expectations. */
    public static ContentBlock evidence(ScenarioReport report) {
        return new Preformatted(List.of(violations(report.violations()), ExpectationsTable.of(report.expectations())));
    }

    /** A game that hardly played, and of which nothing was asked, has not passed anything. */
    static Badge badge(boolean passed, ScenarioReport report) {
        return passed && report.expectations().isEmpty() && muchDowntime(report).isPresent()
                ? Badge.DONE
                : Badge.of(passed);
    }

    static String outcome(ScenarioReport report) {
        return ofExpectations(report)
                + muchDowntime(report).map(words -> "; players " + words).orElse("");
    }

    static Optional<String> muchDowntime(ScenarioReport report) {
        double down = report.total().value(Metrics.DOWNTIME, Stat.RATE).orElse(0);
        return down < Metrics.MUCH_DOWNTIME
                ? Optional.empty()
                : Optional.of("could not play for " + Figures.percent(down, 2) + " of the time");
    }

    private static String ofExpectations(ScenarioReport report) {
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

    private static String whatRan(ScenarioReport report) {
        int players =
                report.groups().stream().mapToInt(ScenarioReport.Group::players).sum();
        List<String> parts = new ArrayList<>();
        if (report.settings().get("netcode") instanceof Map<?, ?> netcode
                && report.settings().get("game") instanceof Map<?, ?> game) {
            parts.add(ImplementationName.in(netcode) + " netcode on " + ImplementationName.in(game));
        }
        if (report.settings().get("programs") instanceof Map<?, ?> programs
                && programs.get("client") instanceof Map<?, ?> client) {
            parts.add("'" + ImplementationName.in(client) + "' on the " + programs.get("clock") + " clock");
        }
        if (report.settings().get("proxy") instanceof Map<?, ?> proxy) {
            parts.add("a proxy to " + proxy.get("to"));
        }
        parts.add(Figures.counted(players, "player"));
        parts.add(Figures.counted(report.runs(), "run") + " of "
                + Dimension.TIME.format((double) report.durationNanos()));
        parts.add("seed " + report.seed());
        return String.join(", ", parts);
    }

    private static Notes violations(List<Violation> violations) {
        List<Note> notes = new ArrayList<>();
        violations.stream().limit(MOST_VIOLATIONS).forEach(violation -> {
            notes.add(broken(violation));
            // A program's last lines.
            violation
                    .message()
                    .lines()
                    .skip(1)
                    .forEach(line -> notes.add(new Note(Cell.EMPTY, Cell.faint(line), false)));
        });
        if (violations.size() > MOST_VIOLATIONS) {
            notes.add(new Note(
                    Cell.EMPTY, Cell.faint((violations.size() - MOST_VIOLATIONS) + " more are in report.json"), false));
        }
        return new Notes(notes);
    }

    static Note broken(Violation violation) {
        String at = BigDecimal.valueOf(violation.atNanos(), 9)
                .setScale(3, RoundingMode.HALF_UP)
                .toPlainString();
        return Note.of(
                Tone.BAD,
                "Broken",
                violation.check() + ", in run " + violation.run() + " for player " + violation.player() + " at " + at
                        + "s: " + violation.brief());
    }

    private static Notes warnings(List<String> warnings) {
        return new Notes(warnings.stream()
                .map(warning -> Note.of(Tone.DOUBTFUL, "Warning", warning))
                .toList());
    }
}
