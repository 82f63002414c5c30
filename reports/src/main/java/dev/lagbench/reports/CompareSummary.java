package dev.lagbench.reports;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Abridged;
import dev.lagbench.reports.document.ContentBlock.Folded;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** A comparison for people. A few cases get every change; many get a grid of values, and the extremes. */
public final class CompareSummary {
    private static final int FEW = 5;
    private static final String MARKS = " Before a value, ~ means no clear change and ? means too few samples to tell.";
    private static final String CHANCE =
            "Changes are measured from the first case on the same link, and pt means percentage points." + MARKS;
    private static final String COLOURS =
            "Green is clearly better than the first case on the same link, and red is clearly worse." + MARKS;
    private static final String UNMOVED = "No metric moved beyond chance.";

    private CompareSummary() {}

    /** Takes, for each case, the run of it that was recorded. */
    public static Document of(Comparison comparison, List<Optional<Story>> recorded) {
        CompareTables tables = new CompareTables(comparison);
        CompareAnswer answer = new CompareAnswer(comparison, tables);
        ComparePlots plots = new ComparePlots(comparison, tables, answer.leads());
        boolean few = comparison.cases().size() <= FEW;
        Abridged values = new Abridged(
                few ? List.of(tables.verdicts()) : tables.values(Terminal.PAGE_WIDTH, true),
                tables.values(Integer.MAX_VALUE, false));
        List<ContentBlock> changes =
                comparison.shown().isEmpty() ? List.of(new Paragraph(Cell.plain(UNMOVED))) : changes(tables, few);
        Set<String> keys = comparison.cases().get(0).variant().settings().keySet();
        return new Document(
                comparison.passed() && !comparison.hasExpectations() ? Badge.DONE : Badge.of(comparison.passed()),
                comparison.name(),
                outcome(comparison),
                keys.isEmpty() ? "" : "varying " + String.join(" and ", keys),
                Document.Headline.TITLE,
                List.of(
                        Section.of(
                                "In short",
                                "",
                                new Illustrated(List.of(), List.of(new Paragraph(Cell.plain(answer.text()))))),
                        plots.tradeOffs(),
                        plots.heatMap(),
                        Section.of("Cases", COLOURS, new Illustrated(List.of(values), tables.valuesForPage())),
                        Section.of("Changes", "", changes),
                        Section.of("Notes", "", notes(comparison)),
                        plots.playbacks(recorded),
                        plots.percentiles()));
    }

    private static List<ContentBlock> changes(CompareTables tables, boolean few) {
        Paragraph legend = new Paragraph(Cell.faint(CHANCE));
        if (few) {
            return List.of(tables.changes(true), legend);
        }
        return List.of(new Abridged(
                List.of(tables.changes(false), new Paragraph(Cell.faint(CHANCE + " Every change is in compare.md."))),
                List.of(new Folded("Every change", tables.changes(true)), legend)));
    }

    private static String outcome(Comparison comparison) {
        List<ComparedCase> cases = comparison.cases();
        long met = cases.stream()
                .filter(each -> each.passed() && !each.lines().isEmpty())
                .count();
        long beaten =
                comparison.beatenBy().stream().filter(OptionalInt::isPresent).count();
        return Figures.counted(cases.size(), "case")
                + (comparison.hasExpectations() ? ", " + met + (met == 1 ? " meets" : " meet") + " expect" : "")
                + (beaten > 0 ? ", " + beaten + " beaten on every count" : "");
    }

    private static Notes notes(Comparison comparison) {
        List<Note> notes = new ArrayList<>();
        CompareNotes.byCase(comparison, each -> rules(each, line -> !line.passed()))
                .forEach((rule, cases) -> notes.add(Note.of(Tone.BAD, "✗ Failed", rule + ", in " + cases)));
        CompareNotes.byCase(comparison, each -> rules(each, line -> line.passed() && !line.proven()))
                .forEach((rule, cases) -> notes.add(Note.of(Tone.DOUBTFUL, "? Not proven", rule + ", in " + cases)));
        CompareNotes.byCase(comparison, each -> each.variant().unusedRules())
                .forEach((rule, cases) -> notes.add(Note.of(Tone.FAINT, "n/a", rule + ", in " + cases)));
        CompareNotes.warnings(comparison).forEach(warning -> notes.add(Note.of(Tone.DOUBTFUL, "Warning", warning)));
        return new Notes(notes);
    }

    private static List<String> rules(ComparedCase each, Predicate<ComparedCase.Line> fared) {
        return each.lines().stream()
                .filter(fared)
                .map(line -> ExpectationsTable.rule(line.expectation()))
                .toList();
    }
}
