package dev.lagbench.reports.store;

import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.reports.shards.SavedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Tells a folder that the bench wrote, and so may replace, from anything else. */
final class EarlierResult {
    /** What file managers leave in any folder that they show. */
    private static final Set<String> LITTER = Set.of(".DS_Store", "Thumbs.db");

    private EarlierResult() {}

    /** Throws unless the path is free, an empty folder, or a result with nothing added. */
    static void requireReplaceable(Path folder) throws IOException {
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException("it is a file or a link, not an earlier result; move it, or choose another --out");
        }
        Set<String> own = new HashSet<>(filesOf(folder.resolve(ResultsFolder.REPORT)));
        own.addAll(CommandFolder.filesIn(folder));
        for (Path entry : Folders.entriesOf(folder)) {
            String name = folder.relativize(entry).toString();
            if (!(own.contains(name) || LITTER.contains(name))
                    || !Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException("it holds '" + name + "', which is not part of an earlier result; move that,"
                        + " or choose another --out");
            }
        }
    }

    /** The files that were written with this report; none if it is not one of ours. */
    private static Set<String> filesOf(Path report) throws IOException {
        if (!Files.isRegularFile(report)) {
            return Set.of();
        }
        Set<String> keys = new HashSet<>();
        try (JsonParser json =
                ReportJson.FACTORY.createParser(ObjectReadContext.empty(), Files.newInputStream(report))) {
            json.nextToken();
            while (json.nextToken() == JsonToken.PROPERTY_NAME) {
                String key = json.currentName();
                json.nextToken();
                if (key.equals("histograms") && keys.containsAll(List.of("format", "scenario", "player_minutes"))) {
                    return filesOfHistograms(json);
                }
                keys.add(key);
                json.skipChildren();
            }
            return Set.of();
        } catch (JacksonException notJson) {
            return Set.of();
        }
    }

    private static Set<String> filesOfHistograms(JsonParser json) {
        Set<String> files = new HashSet<>(
                List.of(ResultsFolder.REPORT, ResultsFolder.LOG, ResultsFolder.PAGE, SavedRun.FILE, SavedRun.LOG));
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            files.add(ResultsFolder.fileOf(json.currentName()));
            json.nextToken();
            json.skipChildren();
        }
        return files;
    }
}
