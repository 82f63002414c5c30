package dev.lagbench.reports.shards;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Transcript;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.settings.Nanos;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The recording of a run of programs, which cannot be played again, with all that it takes to explain it. */
public record SavedRun(int format, String scenario, int runs, List<Metric> metrics, Story story) {
    public static final String FILE = "recording.json";
    public static final String LOG = "output.log";

    private static final int FORMAT = 1;

    /** The files to keep beside a report; none unless programs played. */
    public static Map<String, String> files(ScenarioReport report, Story story) {
        Transcript transcript = story.transcript();
        if (transcript == null) {
            return Map.of();
        }
        SavedRun saved = new SavedRun(
                FORMAT,
                report.name(),
                report.runs(),
                report.total().pooled().catalog().all(),
                story);
        return new TreeMap<>(
                Map.of(FILE, ShardFormat.JSON.writeValueAsString(saved), LOG, log(story.run(), transcript)));
    }

    private static String log(int run, Transcript transcript) {
        StringBuilder log =
                new StringBuilder("What the programs printed in run " + run + ". Play begins at time zero.\n");
        if (transcript.leftOut() > 0) {
            log.append("To save room, ").append(transcript.leftOut()).append(" lines from the middle are left out.\n");
        }
        for (Transcript.Line line : transcript.lines()) {
            log.append(String.format(
                    Locale.ROOT,
                    "%10.3fs  %-10s %s\n",
                    (double) line.at() / Nanos.SECOND,
                    line.who(),
                    Terminal.safe(line.text())));
        }
        return log.toString();
    }

    /** Empty unless the path is a folder of results with a recording in it. */
    public static Optional<SavedRun> in(String folder) throws IOException {
        File file = new File(folder, FILE);
        if (!file.isFile()) {
            return Optional.empty();
        }
        try {
            ObjectNode tree = ShardFormat.JSON.readValue(file, ObjectNode.class);
            for (JsonNode stretch : tree.at("/story/stretches")) {
                // Earlier recordings lack these, and this makes them empty.
                if (stretch instanceof ObjectNode object) {
                    object.withArrayProperty("marks");
                    object.withArrayProperty("lines");
                }
            }
            SavedRun saved = ShardFormat.JSON.treeToValue(tree, SavedRun.class);
            if (saved.format == FORMAT && saved.story.transcript() != null) {
                return Optional.of(saved);
            }
        } catch (JacksonException damaged) {
            throw new IOException(file + " is damaged; run the scenario again", damaged);
        }
        throw new IOException(file + " was written by another version of Lagbench; run the scenario again");
    }
}
