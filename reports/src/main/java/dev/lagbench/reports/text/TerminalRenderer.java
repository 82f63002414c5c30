package dev.lagbench.reports.text;

import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Abridged;
import dev.lagbench.reports.document.ContentBlock.Findings;
import dev.lagbench.reports.document.ContentBlock.Folded;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.ContentBlock.PlainLines;
import dev.lagbench.reports.document.ContentBlock.Plot;
import dev.lagbench.reports.document.ContentBlock.Preformatted;
import dev.lagbench.reports.document.ContentBlock.ScenarioList;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.document.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a document for the terminal, in lines that each end in a line feed. Users' text cannot act on the terminal. */
public final class TerminalRenderer {
    private static final int NARROWEST_WRAP = 30;
    /** A longer cell does not widen every row: the rest of its own row goes on the next line. */
    private static final int WIDEST_COLUMN = 48;

    private static final String GAP = "  ";

    private final boolean colour;

    private TerminalRenderer(boolean colour) {
        this.colour = colour;
    }

    public static String of(Document document, boolean colour) {
        return new TerminalRenderer(colour).document(document);
    }

    /** One block, without colour. */
    static String of(ContentBlock block) {
        return of(block, false);
    }

    static String of(ContentBlock block, boolean colour) {
        return new TerminalRenderer(colour).block(block);
    }

    private String document(Document document) {
        String body = blocks(document.blocks());
        Cell heading = Tone.STRONG.of(document.heading());
        return switch (document.headline()) {
            case FULL ->
                spaced(Stream.of(
                        columns(
                                "ll",
                                List.of(
                                        List.of(document.verdict().cell(), heading),
                                        List.of(Cell.EMPTY, Cell.faint(document.detail())))),
                        body));
            case TITLE -> spaced(Stream.of(paragraph(heading), body));
            case TALLY -> body + Terminal.safe(document.outcome()) + "\n";
            case NONE -> body;
        };
    }

    private String blocks(List<? extends ContentBlock> blocks) {
        return spaced(blocks.stream().map(this::block));
    }

    /** With a blank line between those that are not empty. */
    static String spaced(Stream<String> parts) {
        return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining("\n"));
    }

    private String block(ContentBlock block) {
        if (block instanceof Table table) {
            return columns(table.alignments(), table.rows());
        } else if (block instanceof Paragraph paragraph) {
            return paragraph(paragraph.words());
        } else if (block instanceof PlainLines plain) {
            return joined(plain.lines(), line -> Terminal.safe(line) + "\n");
        } else if (block instanceof Notes notes) {
            return columns("ll", notes.notes().stream().map(Note::cells).toList());
        } else if (block instanceof Findings findings) {
            return findings(findings);
        } else if (block instanceof ScenarioList list) {
            return joined(
                    list.scenarios(),
                    one -> row(one.verdict().cell(), Tone.STRONG.of(one.name() + ": " + one.outcome())));
        } else if (block instanceof Folded folded) {
            return block(folded.block());
        } else if (block instanceof Preformatted preformatted) {
            return joined(preformatted.blocks(), this::block);
        } else if (block instanceof Abridged abridged) {
            return blocks(abridged.brief());
        } else if (block instanceof Illustrated illustrated) {
            return blocks(illustrated.text());
        } else if (block instanceof Plot) {
            return "";
        }
        throw new IllegalArgumentException("cannot draw " + block);
    }

    private String findings(Findings findings) {
        if (findings.notes().isEmpty()) {
            return "";
        }
        return (findings.title().isEmpty() ? "" : paragraph(Tone.STRONG.of(findings.title())))
                + joined(findings.notes(), note -> {
                    Cell label = note.label()
                            .tone()
                            .of(String.format(
                                    Locale.ROOT, "  %-7s", note.label().text()));
                    return note.isCommand()
                            ? label.text() + GAP + note.words().text() + "\n"
                            : row(label, note.words());
                });
    }

    static <T> String joined(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining());
    }

    private String paragraph(Cell words) {
        return columns("l", List.of(List.of(words)));
    }

    private String row(Cell label, Cell words) {
        return columns("ll", List.of(List.of(label, words)));
    }

    /** The last column wraps, to keep within the page. */
    private String columns(String alignments, List<List<Cell>> rows) {
        int[] widths = new int[alignments.length()];
        for (List<Cell> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                int width = Terminal.width(row.get(i).text());
                // A column of no width is left out.
                widths[i] = Math.max(widths[i], width > WIDEST_COLUMN ? 1 : width);
            }
        }
        return joined(rows, row -> line(row, alignments, widths).stripTrailing() + "\n");
    }

    private String line(List<Cell> row, String alignments, int[] widths) {
        StringBuilder line = new StringBuilder();
        int indent = 0;
        for (int i = 0; i < row.size(); i++) {
            Cell cell = row.get(i);
            boolean left = alignments.charAt(i) == 'l';
            if (left && i == widths.length - 1) {
                line.append(wrap(cell.text(), Math.max(NARROWEST_WRAP, Terminal.PAGE_WIDTH - indent)).stream()
                        .map(part -> cell.tone().paint(part, colour))
                        .collect(Collectors.joining("\n" + " ".repeat(indent))));
            } else if (widths[i] > 0) {
                int spare = widths[i] - Terminal.width(cell.text());
                String painted = cell.tone().paint(cell.text(), colour);
                indent += widths[i] + GAP.length();
                if (spare < 0) {
                    line.append(painted).append('\n').append(" ".repeat(indent));
                } else {
                    String padding = " ".repeat(spare);
                    line.append(left ? painted + padding : padding + painted).append(GAP);
                }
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
