package dev.lagbench.reports.text;

import static dev.lagbench.reports.text.TerminalRenderer.joined;
import static dev.lagbench.reports.text.TerminalRenderer.spaced;

import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Abridged;
import dev.lagbench.reports.document.ContentBlock.Findings;
import dev.lagbench.reports.document.ContentBlock.Folded;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.ContentBlock.ScenarioList;
import dev.lagbench.reports.document.ContentBlock.ScenarioRow;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.document.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Draws a document in GitHub's Markdown. Users' text is escaped or put in code, so that it stays text. */
public final class MarkdownRenderer {
    /** An underscore within a word is no emphasis, so the names of metrics stay readable. */
    private static final Pattern ACTIVE =
            Pattern.compile("[\\\\`*\\[\\]<>|~&$@#]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=\\S)|(?<=(?i)www)\\.");

    /** GitHub refuses a comment of over 65,536 characters. */
    private static final int LONGEST_SUITE = 60_000;

    private MarkdownRenderer() {}

    public static String of(Document document) {
        String heading = document.headline() == Document.Headline.TALLY
                ? emoji(document.verdict()) + " Lagbench: " + document.outcome()
                : document.heading();
        return "## " + text(heading) + "\n\n" + blocks(document.blocks());
    }

    private static String blocks(List<? extends ContentBlock> blocks) {
        return spaced(blocks.stream().map(MarkdownRenderer::block));
    }

    private static String block(ContentBlock block) {
        if (block instanceof Table table) {
            return table(table);
        } else if (block instanceof Paragraph paragraph) {
            return text(paragraph.words().text()) + "\n";
        } else if (block instanceof Notes notes) {
            return joined(
                    notes.notes(),
                    note -> "- "
                            + text(note.label().text() + ": " + note.words().text()) + "\n");
        } else if (block instanceof Findings findings) {
            return findings(findings);
        } else if (block instanceof ScenarioList list) {
            return scenarios(list.failuresFirst());
        } else if (block instanceof Folded folded) {
            return folded(folded.title(), block(folded.block()));
        } else if (block instanceof Abridged abridged) {
            return blocks(abridged.full());
        } else if (block instanceof Illustrated illustrated) {
            return blocks(illustrated.text());
        }
        return code("text", TerminalRenderer.of(block));
    }

    private static String table(Table table) {
        List<String> lines = new ArrayList<>();
        for (List<Cell> row : table.rows()) {
            lines.add(row(row.stream().map(cell -> text(cell.text().strip())).toArray(String[]::new)));
            if (lines.size() == 1) {
                lines.add(table.alignments().replace("l", "| --- ").replace("r", "| ---: ") + "|\n");
            }
        }
        return String.join("", lines);
    }

    private static String findings(Findings findings) {
        String all = code("text", TerminalRenderer.of(findings));
        if (findings.regressions().isEmpty()) {
            return all;
        }
        String rows = joined(
                findings.regressions(),
                worse -> row(
                        codeCell(worse.metric()),
                        worse.fromTo(),
                        worse.change(),
                        worse.cause().isEmpty() ? "" : codeCell(worse.cause()) + " " + worse.causeFromTo(),
                        Integer.toString(worse.run())));
        String commands = findings.regressions().stream()
                .map(worse -> Terminal.safe(worse.command()) + "\n")
                .distinct()
                .collect(Collectors.joining());
        return "| worse | baseline → now | change | cause that grew | worst run |\n| --- | --- | --- | --- | --- |\n"
                + rows + "\n" + code("sh", commands) + "\n" + folded("All findings", all);
    }

    private static String scenarios(List<ScenarioRow> scenarios) {
        List<String> parts = new ArrayList<>();
        scenarios.forEach(one -> parts.add(row(emoji(one.verdict()), codeCell(one.name()), text(one.outcome()))));
        for (ScenarioRow one : scenarios) {
            String details = blocks(one.details());
            parts.add(details.isEmpty() ? "" : "\n### " + span(one.name()) + "\n\n" + details);
        }
        StringBuilder text = new StringBuilder("| | scenario | result |\n| --- | --- | --- |\n");
        for (String part : parts) {
            if (text.length() + part.length() > LONGEST_SUITE) {
                return text + "\nThe rest is left out for length; `junit.xml` has every result.\n";
            }
            text.append(part);
        }
        return text.toString();
    }

    private static String emoji(Badge verdict) {
        return verdict.passed() ? "✅" : "❌";
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String folded(String title, String content) {
        return "<details><summary>" + text(title) + "</summary>\n\n" + content + "\n</details>\n";
    }

    /** The text on one line, fit for a heading, a list item or a table's cell. */
    private static String text(String text) {
        return ACTIVE.matcher(Terminal.safe(text)).replaceAll("\\\\$0");
    }

    private static String codeCell(String text) {
        return span(text).replace("|", "\\|");
    }

    private static String span(String text) {
        String fence = fence(text, 1);
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + Terminal.safe(text) + padding + fence;
    }

    private static String code(String language, String lines) {
        return lines.isEmpty() ? "" : fence(lines, 3) + language + "\n" + lines + fence(lines, 3) + "\n";
    }

    /** More backticks than the text has in a row. */
    private static String fence(String text, int least) {
        String fence = "`".repeat(least);
        while (text.contains(fence)) {
            fence += "`";
        }
        return fence;
    }
}
