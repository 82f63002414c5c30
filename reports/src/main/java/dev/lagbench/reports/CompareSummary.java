package dev.lagbench.reports;

import dev.lagbench.choose.Comparison;
import dev.lagbench.choose.Contender;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.text.MarkdownRenderer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A comparison for people. A few cases get every change; many get a grid of values, and the extremes. */
public final class CompareSummary {
    private static final int FEW = 5;
    static final String CHANCE =
            "Each change is from the first case under the same conditions, and rates change in points."
                    + " Before a value, ~ means no clear change and ? means too few samples to tell.";
    static final String UNMOVED = "No metric moved beyond chance.";

    private CompareSummary() {}

    public static String of(Comparison comparison, boolean colour) {
        CompareTables tables = new CompareTables(comparison);
        boolean few = comparison.cases().size() <= FEW;
        List<Table> parts = new ArrayList<>(List.of(new Table("l").row(Tone.STRONG.of(title(comparison)))));
        parts.addAll(few ? List.of(tables.verdicts()) : tables.values(Table.PAGE_WIDTH, true));
        if (comparison.shown().isEmpty()) {
            parts.add(new Table("l").row(Cell.plain(UNMOVED)));
        } else {
            parts.add(tables.changes(few));
            parts.add(new Table("l").row(Cell.faint(CHANCE + (few ? "" : " Every change is in compare.md."))));
        }
        Table notes = new Table("ll");
        notes(comparison).forEach(notes::row);
        parts.add(notes);
        return parts.stream()
                .filter(table -> table.size() > 0)
                .map(table -> table.render(colour))
                .collect(Collectors.joining("\n"));
    }

    public static String markdown(Comparison comparison) {
        CompareTables tables = new CompareTables(comparison);
        List<String> parts = new ArrayList<>(List.of("## " + MarkdownRenderer.text(title(comparison)) + "\n"));
        tables.values(Integer.MAX_VALUE, false).forEach(table -> parts.add(table.markdown()));
        if (comparison.shown().isEmpty()) {
            parts.add(UNMOVED + "\n");
        } else {
            String changes = tables.changes(true).markdown();
            parts.add(MarkdownRenderer.text(CHANCE) + "\n");
            parts.add(
                    comparison.cases().size() <= FEW
                            ? changes
                            : "<details><summary>Every change</summary>\n\n" + changes + "\n</details>\n");
        }
        parts.add(notes(comparison).stream()
                .map(note -> "- "
                        + MarkdownRenderer.text(
                                note.get(0).text() + ": " + note.get(1).text()) + "\n")
                .collect(Collectors.joining()));
        return String.join("\n", parts).stripTrailing() + "\n";
    }

    static String title(Comparison comparison) {
        List<Contender> cases = comparison.cases();
        long met = cases.stream()
                .filter(each -> each.passed() && !each.lines().isEmpty())
                .count();
        long beaten =
                comparison.beatenBy().stream().filter(OptionalInt::isPresent).count();
        boolean expecting = cases.stream().anyMatch(each -> !each.lines().isEmpty());
        return comparison.name() + ": " + Figures.counted(cases.size(), "case")
                + (expecting ? ", " + met + (met == 1 ? " meets" : " meet") + " expect" : "")
                + (beaten > 0 ? ", " + beaten + " beaten on every count" : "");
    }

    static List<List<Cell>> notes(Comparison comparison) {
        List<List<Cell>> notes = new ArrayList<>();
        CompareNotes.byCase(comparison, each -> rules(each, line -> !line.passed()))
                .forEach((rule, cases) ->
                        notes.add(List.of(Tone.BAD.of("✗ Failed"), Cell.plain(rule + ", in " + cases))));
        CompareNotes.byCase(comparison, each -> rules(each, line -> line.passed() && !line.proven()))
                .forEach((rule, cases) ->
                        notes.add(List.of(Tone.DOUBTFUL.of("? Not proven"), Cell.plain(rule + ", in " + cases))));
        CompareNotes.byCase(comparison, each -> each.variant().unusedRules())
                .forEach((rule, cases) -> notes.add(List.of(Cell.faint("n/a"), Cell.plain(rule + ", in " + cases))));
        CompareNotes.warnings(comparison)
                .forEach(warning -> notes.add(List.of(Tone.DOUBTFUL.of("Warning"), Cell.plain(warning))));
        return notes;
    }

    private static List<String> rules(Contender each, Predicate<Contender.Line> fared) {
        return each.lines().stream()
                .filter(fared)
                .map(line -> TuneNotes.rule(line.expectation()))
                .toList();
    }
}
