package dev.lagbench.reports.document;

import java.util.ArrayList;
import java.util.List;

/** Rows of cells in aligned columns. Markdown and pages take the first row as the heading. */
public final class Table implements ContentBlock {
    private final String alignments;
    private final List<List<Cell>> rows = new ArrayList<>();

    /** Takes one letter for each column: {@code l} to align it left, {@code r} to align it right. */
    public Table(String alignments) {
        this.alignments = alignments;
    }

    /** A title, then the names of the other columns. */
    public Table heading(String title, List<String> columns) {
        List<Cell> cells = new ArrayList<>(List.of(Cell.Tone.STRONG.of(title)));
        columns.forEach(column -> cells.add(Cell.faint(column)));
        return row(cells);
    }

    public Table row(Cell... cells) {
        return row(List.of(cells));
    }

    public Table row(List<Cell> cells) {
        rows.add(cells);
        return this;
    }

    public String alignments() {
        return alignments;
    }

    public List<List<Cell>> rows() {
        return rows;
    }
}
