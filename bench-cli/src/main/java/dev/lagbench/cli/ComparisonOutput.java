package dev.lagbench.cli;

import dev.lagbench.choose.Comparison;
import dev.lagbench.reports.CompareData;
import dev.lagbench.reports.ComparePage;
import dev.lagbench.reports.CompareSummary;
import dev.lagbench.reports.StudyFolder;
import dev.lagbench.story.Story;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Writes a comparison's files and prints it, in the form that was chosen. */
final class ComparisonOutput {
    @Option(names = "--csv", order = 32, description = "Print a comparison as CSV in place of the summary.")
    boolean csv;

    @Option(names = "--markdown", order = 33, description = "Print a comparison as Markdown in place of the summary.")
    boolean markdown;

    boolean chosen() {
        return csv || markdown;
    }

    void check(OutputOptions output) throws IOException {
        if (Stream.of(output.json, csv, markdown).filter(chosen -> chosen).count() > 1) {
            throw new IOException("choose one of --json, --csv and --markdown; the results folder gets all three");
        }
    }

    int publish(Comparison comparison, List<Optional<Story>> recorded, OutputOptions output, Streams streams)
            throws IOException {
        Map<String, String> files = Map.of(
                "json",
                CompareData.json(comparison),
                "csv",
                CompareData.csv(comparison),
                "html",
                ComparePage.of(comparison, recorded),
                "md",
                CompareSummary.markdown(comparison));
        Path folder = StudyFolder.COMPARE.write(output.folder, comparison.name(), files);
        if (output.json || csv || markdown) {
            streams.out().print(files.get(output.json ? "json" : csv ? "csv" : "md"));
        } else {
            streams.out()
                    .print(CompareSummary.of(comparison, streams.colour())
                            + OutputOptions.whereabouts(folder, "compare.html"));
        }
        return comparison.passed() ? Exit.PASSED : Exit.FAILED;
    }
}
