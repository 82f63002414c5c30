package dev.lagbench.reports.store;

import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.reports.json.DigestJson;
import dev.lagbench.reports.json.ReportJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A {@code report.json}, read back for comparison.
 *
 * @param whole the whole file as maps, lists, text, numbers and flags
 */
record SavedReport(String name, Map<String, Object> settings, Digest total, boolean passed, Map<String, Object> whole) {
    /** Takes the file or its folder. The message of an {@link IOException} is fit to show as it is. */
    static SavedReport read(Path path) throws IOException {
        Path file = Files.isDirectory(path) ? path.resolve(ResultsFolder.REPORT) : path;
        return SavedJson.read(file, "report", ReportJson.FORMAT, json -> {
            Map<String, Object> settings = SavedJson.settings(json);
            SavedJson.require(json.path("batches").isObject(), "batches");
            SavedJson.require(json.path("passed").isBoolean(), "passed");
            return new SavedReport(
                    String.valueOf(settings.get("name")),
                    settings,
                    DigestJson.read(json.path("batches"), json.path("scenario")),
                    json.path("passed").booleanValue(),
                    SavedJson.plain(json));
        });
    }
}
