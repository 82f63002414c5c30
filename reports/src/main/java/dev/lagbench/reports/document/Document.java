package dev.lagbench.reports.document;

import java.util.List;

/**
 * A result as people read it. It is built once and drawn for the terminal, as Markdown and as a page, so that all give
 * the same verdict.
 *
 * @param outcome the verdict in a few words
 * @param detail what the verdict rests on, or nothing
 * @param why the main reason for the verdict, which a page opens with, or nothing
 * @param indexed whether the folder above its page has an index of the suite
 */
public record Document(
        Badge verdict,
        String title,
        String outcome,
        String detail,
        Headline headline,
        List<Section> sections,
        String why,
        boolean indexed) {
    /** How much of the heading the terminal shows. A page shows all of it. */
    public enum Headline {
        /** The verdict, the title and outcome, and the detail. */
        FULL,
        /** The title and outcome. */
        TITLE,
        /** The outcome, under the verdicts that it counts. */
        TALLY,
        /** Nothing, since the first block says it. */
        NONE
    }

    public Document(
            Badge verdict, String title, String outcome, String detail, Headline headline, List<Section> sections) {
        this(verdict, title, outcome, detail, headline, sections, "", false);
    }

    public Document because(String reason) {
        return new Document(verdict, title, outcome, detail, headline, sections, reason, indexed);
    }

    public Document underIndex() {
        return new Document(verdict, title, outcome, detail, headline, sections, why, true);
    }

    public String heading() {
        return title + ": " + outcome;
    }

    /** Every block, in order. */
    public List<ContentBlock> blocks() {
        return sections.stream().flatMap(section -> section.blocks().stream()).toList();
    }
}
