package dev.lagbench.reports.html;

import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Abridged;
import dev.lagbench.reports.document.ContentBlock.Findings;
import dev.lagbench.reports.document.ContentBlock.Folded;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.ContentBlock.PlainLines;
import dev.lagbench.reports.document.ContentBlock.Preformatted;
import dev.lagbench.reports.document.ContentBlock.ScenarioList;
import dev.lagbench.reports.document.ContentBlock.ScenarioRow;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.document.WrittenBy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Draws a document as one HTML file that needs no other: its data, with the styles and scripts that show it. */
public final class HtmlRenderer {
    private static final List<String> STYLES = List.of("theme", "figures", "run");
    /** Modules, each after those that it imports. They are joined into one, so their top-level names must differ. */
    static final List<String> SCRIPTS = List.of(
            "dom",
            "scale",
            "stretch",
            "tables",
            "bars",
            "axes",
            "percentiles",
            "curves",
            "heat",
            "bodies",
            "events",
            "lanes",
            "timeline",
            "incident",
            "camera",
            "ground",
            "playback",
            "place",
            "run",
            "main");

    /** Keeps a page small whatever a scenario holds. */
    private static final int MOST_ROWS = 300;

    /** In bytes: past the first, a suite's scenarios lose their details, and past the second they are left out. */
    private static final int ROOM_FOR_DETAILS = 1_000_000;

    private static final int ROOM_FOR_SCENARIOS = 1_600_000;

    private HtmlRenderer() {}

    public static String of(Document document) {
        List<PageData> sections = new ArrayList<>();
        for (Section section : document.sections().stream()
                .sorted(Comparator.comparing(each -> !each.urgent()))
                .toList()) {
            List<PageData> blocks = blocks(section.blocks());
            if (!blocks.isEmpty()) {
                sections.add(new PageData()
                        .with("title", section.title())
                        .with("lead", section.lead())
                        .with("blocks", blocks));
            }
        }
        PageData data = new PageData()
                .with("title", document.title())
                .with("verdict", document.verdict().cell())
                .with("outcome", document.outcome())
                .with("why", document.why())
                .with("indexed", document.indexed())
                .with("detail", document.detail())
                .with("version", WrittenBy.VERSION)
                .with("sections", sections);
        return Shell.BEFORE_DATA + data.text() + Shell.AFTER_DATA;
    }

    private static List<PageData> blocks(List<? extends ContentBlock> blocks) {
        return blocks.stream().flatMap(block -> block(block).stream()).toList();
    }

    static List<PageData> block(ContentBlock block) {
        if (block instanceof Table table) {
            return rows(PageData.block("table").with("align", table.alignments()), table.rows());
        } else if (block instanceof Paragraph paragraph) {
            return List.of(paragraph(paragraph.words()));
        } else if (block instanceof PlainLines plain) {
            return plain.lines().stream()
                    .map(line -> paragraph(Cell.plain(line)))
                    .toList();
        } else if (block instanceof Notes notes) {
            return notes(notes.notes());
        } else if (block instanceof Findings findings) {
            return notes(findings.notes());
        } else if (block instanceof ScenarioList list) {
            return scenarios(list.failuresFirst());
        } else if (block instanceof Folded folded) {
            return block(folded.block()).stream()
                    .map(inner -> PageData.block("folded")
                            .with("title", folded.title())
                            .with("block", inner))
                    .toList();
        } else if (block instanceof Preformatted preformatted) {
            return blocks(preformatted.blocks());
        } else if (block instanceof Abridged abridged) {
            return blocks(abridged.full());
        } else if (block instanceof Illustrated illustrated) {
            return blocks(illustrated.page());
        }
        return List.of((PageData) block);
    }

    private static PageData paragraph(Cell words) {
        return PageData.block("text").with("text", words.text()).with("tone", PageData.nameOf(words.tone()));
    }

    private static List<PageData> notes(List<Note> notes) {
        return rows(PageData.block("notes"), notes.stream().map(Note::cells).toList());
    }

    private static List<PageData> rows(PageData block, List<List<Cell>> rows) {
        List<List<Cell>> shown = new ArrayList<>(rows.subList(0, Math.min(MOST_ROWS, rows.size())));
        if (rows.size() > MOST_ROWS) {
            shown.add(List.of(Cell.EMPTY, Cell.faint(Figures.count(rows.size() - MOST_ROWS) + " more are left out")));
        }
        return rows.isEmpty() ? List.of() : List.of(block.with("rows", shown));
    }

    private static List<PageData> scenarios(List<ScenarioRow> scenarios) {
        List<PageData> blocks = new ArrayList<>();
        long used = 0;
        for (ScenarioRow one : scenarios) {
            if (used > ROOM_FOR_SCENARIOS) {
                blocks.add(paragraph(Cell.faint("The rest are left out for length; junit.xml has every result.")));
                break;
            }
            PageData block = PageData.block("scenario")
                    .with("verdict", one.verdict().cell())
                    .with("name", one.name())
                    .with("folder", one.folder())
                    .with("outcome", one.outcome())
                    .with("blocks", used < ROOM_FOR_DETAILS ? blocks(one.details()) : List.of());
            used += block.written().bytes();
            blocks.add(block);
        }
        return blocks;
    }

    /** All of a page but its data, read once. */
    private static final class Shell {
        private static final String DATA = "{{data}}";
        private static final String WHOLE = assemble();
        static final String BEFORE_DATA = WHOLE.substring(0, WHOLE.indexOf(DATA));
        static final String AFTER_DATA = WHOLE.substring(BEFORE_DATA.length() + DATA.length());

        private static String assemble() {
            StringBuilder styles = new StringBuilder();
            for (String name : STYLES) {
                styles.append(resource(name + ".css"));
            }
            StringBuilder scripts = new StringBuilder();
            for (String name : SCRIPTS) {
                String module = resource(name + ".js");
                int lastImport = module.lastIndexOf("\nimport ");
                scripts.append(module.substring(lastImport < 0 ? 0 : module.indexOf(';', lastImport) + 1));
            }
            return resource("page.html")
                    .replace("{{mark}}", WrittenBy.MARK)
                    .replace("{{styles}}", styles)
                    .replace("{{scripts}}", scripts);
        }

        /** With the same line ends however the sources were checked out. */
        private static String resource(String name) {
            try (InputStream bytes = Objects.requireNonNull(
                    HtmlRenderer.class.getResourceAsStream("/dev/lagbench/reports/page/" + name), name)) {
                return new String(bytes.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
