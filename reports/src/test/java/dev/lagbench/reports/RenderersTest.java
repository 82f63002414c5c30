package dev.lagbench.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Findings;
import dev.lagbench.reports.document.ContentBlock.Folded;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.ContentBlock.PlainLines;
import dev.lagbench.reports.document.ContentBlock.Preformatted;
import dev.lagbench.reports.document.ContentBlock.ScenarioList;
import dev.lagbench.reports.document.ContentBlock.ScenarioRow;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.text.MarkdownRenderer;
import dev.lagbench.reports.text.TerminalRenderer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds of all three renderers. */
class RenderersTest {
    private static List<String> drawings(Document document) {
        return List.of(TerminalRenderer.of(document, false), MarkdownRenderer.of(document), HtmlRenderer.of(document));
    }

    private static Document of(ContentBlock... blocks) {
        return new Document(
                Badge.FAIL, "title", "outcome", "", Document.Headline.FULL, List.of(Section.of("", "", blocks)));
    }

    private static Notes notes(String words) {
        return new Notes(List.of(Note.of(Tone.BAD, "label", words)));
    }

    @Test
    void eachDrawsEveryKindOfBlockThatHasWords() {
        Document document = of(
                new Paragraph(Cell.plain("fact1")),
                new PlainLines(List.of("fact2")),
                new Table("l").row(Cell.plain("fact3")),
                notes("fact4"),
                new Findings("", List.of(Note.command("fact5")), List.of()),
                new ScenarioList(List.of(new ScenarioRow(Badge.FAIL, "fact6", "", null, List.of()))),
                new Folded("", notes("fact7")),
                new Preformatted(List.of(notes("fact8"))));
        assertThat(drawings(document))
                .allSatisfy(drawing -> assertThat(drawing)
                        .containsSubsequence("fact1", "fact2", "fact3", "fact4", "fact5", "fact6", "fact7", "fact8"));
    }

    @Test
    void aLongCellLeavesTheTerminalsColumnsInLine() {
        String wide = "w".repeat(49);
        Table table = new Table("lrl")
                .row(Cell.plain("rule"), Cell.plain("100"), Cell.plain("a"))
                .row(Cell.plain(wide), Cell.plain("2"), Cell.plain("b"))
                .row(Cell.plain("x"), Cell.plain(wide), Cell.plain("c"))
                .row(Cell.plain(wide), Cell.EMPTY, Cell.EMPTY);
        assertThat(TerminalRenderer.of(of(table), false)).endsWith("""
                rule  100  a
                WIDE
                        2  b
                x     WIDE
                           c
                WIDE
                """.replace("WIDE", wide));
    }

    @Test
    void textLeavesNoTraceOfAPlot() {
        List<String> with = drawings(of(notes("a"), PageData.block("planted"), notes("b")));
        assertThat(with.subList(0, 2))
                .isEqualTo(drawings(of(notes("a"), notes("b"))).subList(0, 2));
        assertThat(with.get(2)).contains("planted");
    }

    @Test
    void aVanishedScenarioFailsInEachUntilTheBaselineIsUpdated() {
        List<Suite.ScenarioResult> passing = List.of(Examples.ungated(Examples.report("kept", 2)));
        List<String> checked = drawings(SuiteSummary.of(new Suite(passing, List.of("lost"), Suite.Gating.CHECKED)));
        assertThat(checked)
                .allSatisfy(drawing ->
                        assertThat(drawing).contains("1 of 2 scenarios passed").containsAnyOf("FAIL", "❌"));
        List<String> updated = drawings(SuiteSummary.of(new Suite(passing, List.of("lost"), Suite.Gating.UPDATED)));
        assertThat(updated)
                .allSatisfy(drawing -> assertThat(drawing)
                        .contains("removed from the baseline")
                        .doesNotContain("FAIL", "❌"));
    }
}
