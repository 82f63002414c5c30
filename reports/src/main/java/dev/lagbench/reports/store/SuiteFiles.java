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
import java.util.List;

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
        String junit = JunitXml.of(suite);
        String page = HtmlRenderer.of(document);
        // All are written before any is replaced, and in one turn, so that no full disk or other bench mixes them.
        ResultsFolder.inTurn(out, out, folder -> {
            try (AtomicWriter junitFile = AtomicWriter.underLock(folder.resolve(JUNIT));
                    AtomicWriter summaryFile = AtomicWriter.underLock(folder.resolve(SUMMARY));
                    AtomicWriter indexFile = AtomicWriter.underLock(folder.resolve(INDEX))) {
                junitFile.write(junit);
                summaryFile.write(markdown);
                indexFile.write(page);
                junitFile.commit();
                summaryFile.commit();
                indexFile.commit();
            }
        });
    }

    private static boolean isOurs(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(TOP), StandardCharsets.UTF_8).contains(WrittenBy.MARK);
        }
    }
}
