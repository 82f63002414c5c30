package dev.lagbench.reports.document;

import java.util.List;

/**
 * Blocks on one subject. Only a page shows the title and the lead, and it leaves out a section with nothing to show.
 *
 * @param urgent whether a page puts it at the top, where a reader starts; in a terminal the end is as near at hand
 */
public record Section(String title, String lead, List<ContentBlock> blocks, boolean urgent) {
    public static Section of(String title, String lead, List<? extends ContentBlock> blocks) {
        return new Section(title, lead, List.copyOf(blocks), false);
    }

    public static Section of(String title, String lead, ContentBlock... blocks) {
        return of(title, lead, List.of(blocks));
    }

    public static Section urgent(String title, ContentBlock block) {
        return new Section(title, "", List.of(block), true);
    }
}
