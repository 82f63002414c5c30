package dev.lagbench.reports.document;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of a document: a {@link Table}, or one of the kinds here. A block with nothing in it is not drawn. */
public interface ContentBlock {
    /** Words that wrap. */
    record Paragraph(Cell words) implements ContentBlock {}

    /** Lines that keep their indents and never wrap. */
    record PlainLines(List<String> lines) implements ContentBlock {}

    /** Labelled sentences. */
    record Notes(List<Note> notes) implements ContentBlock {}

    /** What the gate found. The notes say all of it; Markdown leads with the regressions, as a table. */
    record Findings(String title, List<Note> notes, List<RegressionRow> regressions) implements ContentBlock {}

    /** One regression in words. Its cause is empty where none grew. */
    record RegressionRow(
            String metric, String fromTo, String change, String cause, String causeFromTo, int run, String command) {}

    /** The verdict on each scenario of a suite. */
    record ScenarioList(List<ScenarioRow> scenarios) implements ContentBlock {
        /** Failures come first, led by the scenarios that were not played. */
        public List<ScenarioRow> failuresFirst() {
            return scenarios.stream()
                    .sorted(Comparator.comparing(
                                    (ScenarioRow row) -> row.verdict().passed())
                            .thenComparing(row -> row.folder() != null))
                    .toList();
        }
    }

    /**
     * One scenario of a suite.
     *
     * @param folder where its results are, if it was played
     * @param details left out in the terminal, which has shown the scenario's own document already
     */
    record ScenarioRow(
            Badge verdict,
            String name,
            String outcome,
            @Nullable String folder,
            List<ContentBlock> details) {}

    /** A block that the reader opens, where the output can hide one. */
    record Folded(String title, ContentBlock block) implements ContentBlock {}

    /** Blocks that Markdown shows as the terminal does, in a code block, where no link or mention acts. */
    record Preformatted(List<ContentBlock> blocks) implements ContentBlock {}

    /** Two lengths of one thing. The terminal, which is narrow and scrolls away, gets the brief one. */
    record Abridged(List<? extends ContentBlock> brief, List<? extends ContentBlock> full) implements ContentBlock {}

    /** Two forms of one thing: for the terminal and Markdown, and for a page. */
    record Illustrated(List<? extends ContentBlock> text, List<? extends ContentBlock> page) implements ContentBlock {}

    /** What only a page can draw. */
    interface Plot extends ContentBlock {}
}
