package dev.lagbench.reports.store;

import dev.lagbench.reports.Suite;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.WrittenBy;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.text.JunitXml;
import dev.lagbench.reports.text.MarkdownRenderer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** The files of a whole suite, beside its scenarios' folders. Each is whole or absent, and replaces only its like. */
public final class SuiteFiles {

    private static final String JUNIT = "junit.xml";
    private static final String SUMMARY = "summary.md";
    private static final String INDEX = "index.html";
    private static final int TOP = 200;

    private SuiteFiles() {}

    /** Finds, before anything runs, a file of the user's that is in the way. */
    public static void check(Path out) throws IOException {
        for (Path file : List.of(out.resolve(JUNIT), out.resolve(SUMMARY), out.resolve(INDEX))) {
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOurs(file)) {
                throw new IOException(
                        "cannot write " + file + ": it is not an earlier result; move it, or choose another --out");
            }
        }
    }

    public static void write(Path out, Suite suite, Document document) throws IOException {
        check(out);
        String markdown = "<!-- " + WrittenBy.MARK + " -->\n" + MarkdownRenderer.of(document);
        replace(out, Map.of(JUNIT, JunitXml.of(suite), SUMMARY, markdown, INDEX, HtmlRenderer.of(document)));
    }

    private static boolean isOurs(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(TOP), StandardCharsets.UTF_8).contains(WrittenBy.MARK);
        }
    }

    /** All are written before any is replaced, and in one turn, so that neither a full disk nor another bench mixes them. */
    static void replace(Path out, Map<String, String> texts) throws IOException {
        ResultsFolder.inTurn(out, out, folder -> {
            try {
                for (Map.Entry<String, String> text : texts.entrySet()) {
                    Files.write(
                            ResultsFolder.incoming(folder.resolve(text.getKey())),
                            text.getValue().getBytes(StandardCharsets.UTF_8));
                }
                for (String name : texts.keySet()) {
                    Path file = folder.resolve(name);
                    Files.move(ResultsFolder.incoming(file), file, StandardCopyOption.ATOMIC_MOVE);
                }
            } finally {
                for (String name : texts.keySet()) {
                    Files.deleteIfExists(ResultsFolder.incoming(folder.resolve(name)));
                }
            }
        });
    }
}
