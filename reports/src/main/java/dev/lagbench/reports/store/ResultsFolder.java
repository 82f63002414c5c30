package dev.lagbench.reports.store;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Tally;
import dev.lagbench.reports.Slug;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.json.HdrFormats;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.study.Report;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes each scenario's results to a folder of its own. The folder is written aside and renamed into place, so it is
 * whole or absent. Each {@link IOException} from here has a message that is fit to show as it is.
 */
public final class ResultsFolder {
    static final String REPORT = "report.json";
    static final String LOG = "histograms.hlog";
    static final String PAGE = "report.html";
    static final String LOCK = ".lagbench.lock";

    private static final Pattern LEFTOVER = Pattern.compile("\\.([^.]+)\\.lagbench-(new|old)");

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
                Files.delete(Files.createDirectory(incoming(folder)));
            });
        }
        inTurn(out, out, ResultsFolder::tidyAll);
    }

    /** Writes the report's files under {@code out}, in place of an earlier result, and returns their folder. */
    public static Path write(Path out, Report report, Document document) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        Tally all = report.total().pooled();
        for (Metric.Histogram histogram : all.catalog().histograms()) {
            files.put(
                    fileOf(histogram.name()),
                    HdrFormats.percentiles(all.distribution(histogram.name()), histogram.unit()));
        }
        files.put(LOG, HdrFormats.log(report));
        files.put(PAGE, HtmlRenderer.of(document));
        String json = ReportJson.of(report);
        return replace(out, report.name(), aside -> {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.write(aside.resolve(file.getKey()), file.getValue().getBytes(StandardCharsets.UTF_8));
            }
            // Last, and under another name until it is whole, so that no search for reports finds half of one.
            Path part = Files.write(aside.resolve("report.part"), json.getBytes(StandardCharsets.UTF_8));
            Files.move(part, aside.resolve(REPORT), StandardCopyOption.ATOMIC_MOVE);
        });
    }

    static String fileOf(String histogram) {
        return HdrFormats.stem(histogram) + ".hgrm";
    }

    static Path replace(Path out, String name, FolderStep fill) throws IOException {
        return claim(out, name, folder -> {
            try {
                fill.run(Files.createDirectory(incoming(folder)));
                if (Files.exists(folder)) {
                    Files.move(folder, outgoing(folder), StandardCopyOption.ATOMIC_MOVE);
                }
                Files.move(incoming(folder), folder, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                tidy(folder);
            }
        });
    }

    private static Path claim(Path out, String name, FolderStep step) throws IOException {
        return inTurn(out, out.resolve(Slug.of(name)), folder -> {
            tidy(folder);
            EarlierResult.requireReplaceable(folder);
            requireWritable(folder);
            step.run(folder);
        });
    }

    /** A path that is free passes. */
    static void requireWritable(Path folder) throws AccessDeniedException {
        if (Files.exists(folder) && !Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
    }

    /** Takes turns with other benches. The system frees the lock of one that is killed; threads cannot share it. */
    static synchronized Path inTurn(Path out, Path folder, FolderStep step) throws IOException {
        try {
            if (!Files.isDirectory(out)) {
                Files.createDirectories(out);
            }
            try (FileChannel lock =
                    FileChannel.open(out.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                step.run(folder);
                return folder;
            }
        } catch (IOException e) {
            throw new IOException("cannot write results to " + folder + ": " + reason(e), e);
        }
    }

    /** Clears up after a write that ended at any point. One that ended between its two renames is undone. */
    private static void tidy(Path folder) throws IOException {
        if (Files.exists(outgoing(folder)) && !Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            Files.move(outgoing(folder), folder, StandardCopyOption.ATOMIC_MOVE);
        }
        for (Path leftover : List.of(incoming(folder), outgoing(folder))) {
            if (Files.isDirectory(leftover, LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(leftover.resolve(REPORT));
                deleteFlat(leftover);
            }
        }
    }

    /** A scenario whose write was cut short may never be played again under that name. */
    private static void tidyAll(Path out) throws IOException {
        for (Path entry : EarlierResult.entriesOf(out)) {
            Matcher leftover = LEFTOVER.matcher(String.valueOf(entry.getFileName()));
            if (leftover.matches() && Files.isWritable(entry)) {
                tidy(out.resolve(leftover.group(1)));
            }
        }
    }

    /** Deletes a folder of files, if there is one. */
    static void deleteFlat(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            for (Path file : EarlierResult.entriesOf(folder)) {
                Files.delete(file);
            }
            Files.delete(folder);
        }
    }

    static Path incoming(Path folder) {
        return folder.resolveSibling("." + folder.getFileName() + ".lagbench-new");
    }

    static Path outgoing(Path folder) {
        return folder.resolveSibling("." + folder.getFileName() + ".lagbench-old");
    }

    /** These exceptions name only a file, and leave the reason to their class. */
    public static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "no permission to write " + e.getMessage();
        }
        if (e instanceof FileAlreadyExistsException) {
            return e.getMessage() + " is in the way";
        }
        return e instanceof NoSuchFileException ? "cannot create " + e.getMessage() : String.valueOf(e.getMessage());
    }
}
