package dev.lagbench.reports.html;

import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.reports.store.SuiteFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One HTML file that needs no other: sections of data, with the styles and scripts that draw them. */
public final class HtmlRenderer {
    private static final List<String> STYLES = List.of("theme", "figures", "run");
    /** Modules, each after those that it imports. They are joined into one, so their top-level names must differ. */
    private static final List<String> SCRIPTS = List.of(
            "dom",
            "scale",
            "stretch",
            "tables",
            "bars",
            "axes",
            "percentiles",
            "curves",
            "heat",
            "lanes",
            "timeline",
            "incident",
            "ground",
            "playback",
            "run",
            "main");

    private final List<PageData> sections = new ArrayList<>();
    private final PageData data;

    public HtmlRenderer(Cell verdict, String title, String outcome, String detail) {
        data = new PageData()
                .with("title", title)
                .with("verdict", verdict)
                .with("outcome", outcome)
                .with("detail", detail)
                .with("version", ReportJson.VERSION)
                .with("sections", sections);
    }

    public static Cell verdict(boolean passed) {
        return passed ? Cell.Tone.GOOD.of("PASS") : Cell.Tone.BAD.of("FAIL");
    }

    /** Adds a section, unless it has nothing to show. */
    @SafeVarargs
    public final void section(String title, String lead, List<PageData>... parts) {
        List<PageData> blocks = new ArrayList<>();
        for (List<PageData> part : parts) {
            blocks.addAll(part);
        }
        if (!blocks.isEmpty()) {
            sections.add(new PageData().with("title", title).with("lead", lead).with("blocks", blocks));
        }
    }

    public String html() {
        return Shell.BEFORE_DATA + data.text() + Shell.AFTER_DATA;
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
                    .replace("{{mark}}", SuiteFiles.MARK)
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
