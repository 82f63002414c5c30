package dev.lagbench.reports.document;

import dev.lagbench.reports.text.MarkdownRenderer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Rows of cells in aligned columns. The last column wraps, to keep within the page. */
public final class Table {
    public static final int PAGE_WIDTH = 100;
    private static final int NARROWEST_WRAP = 30;
    /** A longer cell pushes its own row out of line, rather than widening every row. */
    private static final int WIDEST_COLUMN = 48;

    private static final String GAP = "  ";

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

    public int size() {
        return rows.size();
    }

    public String render(boolean colour) {
        int[] widths = new int[alignments.length()];
        for (List<Cell> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(
                        widths[i],
                        Math.min(WIDEST_COLUMN, Terminal.width(row.get(i).text())));
            }
        }
        StringBuilder text = new StringBuilder();
        rows.forEach(
                row -> text.append(line(row, widths, colour).stripTrailing()).append('\n'));
        return text.toString();
    }

    /** As a table of GitHub's Markdown, whose heading is the first row. */
    public String markdown() {
        List<String> lines = new ArrayList<>();
        for (List<Cell> row : rows) {
            lines.add(row.stream()
                    .map(cell -> MarkdownRenderer.text(cell.text().strip()))
                    .collect(Collectors.joining(" | ", "| ", " |\n")));
        }
        lines.add(1, alignments.replace("l", "| --- ").replace("r", "| ---: ") + "|\n");
        return String.join("", lines);
    }

    private String line(List<Cell> row, int[] widths, boolean colour) {
        StringBuilder line = new StringBuilder();
        int indent = 0;
        for (int i = 0; i < row.size(); i++) {
            Cell cell = row.get(i);
            boolean left = alignments.charAt(i) == 'l';
            if (left && i == widths.length - 1) {
                line.append(wrap(cell.text(), Math.max(NARROWEST_WRAP, PAGE_WIDTH - indent)).stream()
                        .map(part -> cell.tone().paint(part, colour))
                        .collect(Collectors.joining("\n" + " ".repeat(indent))));
            } else if (widths[i] > 0) {
                String padding = " ".repeat(Math.max(0, widths[i] - Terminal.width(cell.text())));
                String painted = cell.tone().paint(cell.text(), colour);
                line.append(left ? painted + padding : padding + painted).append(GAP);
                indent += widths[i] + GAP.length();
            }
        }
        return line.toString();
    }

    private static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (text.length() - start > width) {
            int space = text.substring(start, start + width + 1).lastIndexOf(' ');
            int end = space > 0 ? start + space : text.indexOf(' ', start + width);
            if (end < 0) {
                break;
            }
            lines.add(text.substring(start, end));
            start = end + 1;
        }
        lines.add(text.substring(start));
        return lines;
    }
}
