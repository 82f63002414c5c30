package dev.lagbench.reports.store;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.Slug;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.json.HdrFormats;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.results.Tally;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes each scenario's results to a folder of its own. The folder is written aside and renamed into place, so it is
 * whole or absent. Each {@link IOException} from here has a message that is fit to show as it is.
 */
public final class ResultsFolder {
    static final String REPORT = "report.json";
    static final String LOG = "histograms.hlog";
    static final String PAGE = "report.html";
    static final String LOCK = ".lagbench.lock";

    /** Work on one scenario's folder. */
    interface FolderStep {
        void run(Path folder) throws IOException;
    }

    private ResultsFolder() {}

    /** Finds, before anything runs, what would stop the results of these scenarios from being written. */
    public static void check(Path out, List<String> scenarioNames) throws IOException {
        Map<String, String> taken = new HashMap<>();
        for (String name : scenarioNames) {
            String slug = Slug.of(name);
            String other = taken.putIfAbsent(slug, name);
            if (other != null) {
                throw new IOException("the scenarios '" + other + "' and '" + name + "' would both write to "
                        + out.resolve(slug) + "; give one of them another name");
            }
        }
        for (String name : scenarioNames) {
            claim(out, name, folder -> {
                // The lock file may be writable where its folder is not.
                Files.delete(Files.createDirectory(AtomicWriter.incoming(folder)));
            });
        }
        inTurn(out, out, AtomicWriter::recoverAll);
    }

    /** Writes the report's files under {@code out}, in place of an earlier result, and returns their folder. */
    public static Path write(Path out, ScenarioReport report, Document document, Map<String, String> recording)
            throws IOException {
        Map<String, String> files = new LinkedHashMap<>(recording);
        Tally all = report.total().pooled();
        for (Metric.Histogram histogram : all.catalog().histograms()) {
            files.put(
                    fileOf(histogram.name()),
                    HdrFormats.percentiles(all.distribution(histogram.name()), histogram.unit()));
        }
        files.put(LOG, HdrFormats.log(report));
        files.put(PAGE, HtmlRenderer.of(document));
        // Last, so that no search for reports finds one without its files.
        files.put(REPORT, ReportJson.of(report));
        return replace(out, report.name(), FileText.each(files));
    }

    static String fileOf(String histogram) {
        return HdrFormats.stem(histogram) + ".hgrm";
    }

    static Path replace(Path out, String name, Map<String, FileText> files) throws IOException {
        return claim(out, name, folder -> {
            try (AtomicWriter writer = AtomicWriter.underLock(folder)) {
                writer.writeFolder(files, false);
                writer.commit();
            }
        });
    }

    private static Path claim(Path out, String name, FolderStep step) throws IOException {
        return inTurn(out, out.resolve(Slug.of(name)), folder -> {
            AtomicWriter.recover(folder);
            EarlierResult.requireReplaceable(folder);
            Folders.requireWritable(folder);
            step.run(folder);
        });
    }

    /** Takes turns with other benches. The system frees the lock of one that is killed; threads cannot share it. */
    static synchronized Path inTurn(Path out, Path folder, FolderStep step) throws IOException {
        try {
            Folders.create(out);
            try (FileChannel lock =
                    FileChannel.open(out.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                step.run(folder);
                return folder;
            }
        } catch (IOException e) {
            throw new IOException("cannot write results to " + folder + ": " + Folders.reason(e), e);
        }
    }
}
