package dev.lagbench.cli.options;

import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.CompareSummary;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.json.CompareData;
import dev.lagbench.reports.store.CommandFolder;
import dev.lagbench.reports.store.FileText;
import dev.lagbench.reports.text.MarkdownRenderer;
import dev.lagbench.reports.text.TerminalRenderer;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Writes a comparison's files and prints it, in the form that was chosen. */
public final class ComparisonOutput {
    @Option(names = "--csv", order = 32, description = "Print a comparison as CSV in place of the summary.")
    boolean csv;

    @Option(names = "--markdown", order = 33, description = "Print a comparison as Markdown in place of the summary.")
    boolean markdown;

    public boolean chosen() {
        return csv || markdown;
    }

    public void check(OutputOptions output) throws IOException {
        if (Stream.of(output.json, csv, markdown).filter(chosen -> chosen).count() > 1) {
            throw new IOException("choose one of --json, --csv and --markdown; the results folder gets all three");
        }
    }

    public int publish(Comparison comparison, List<Optional<Story>> recorded, OutputOptions output, Streams streams)
            throws IOException {
        Document document = CompareSummary.of(comparison, recorded);
        Map<String, FileText> files = Map.of(
                "json", out -> CompareData.writeJson(comparison, out),
                "csv", out -> out.write(CompareData.csv(comparison)),
                "html", out -> out.write(HtmlRenderer.of(document)),
                "md", out -> out.write(MarkdownRenderer.of(document)));
        Path folder = CommandFolder.COMPARE.write(output.folder, comparison.name(), files);
        if (output.json || csv || markdown) {
            Writer out = new OutputStreamWriter(streams.out(), StandardCharsets.UTF_8);
            Objects.requireNonNull(files.get(output.json ? "json" : csv ? "csv" : "md"))
                    .writeTo(out);
            out.flush();
        } else {
            streams.out()
                    .print(TerminalRenderer.of(document, streams.colour())
                            + OutputOptions.whereabouts(folder, "compare.html"));
        }
        return comparison.passed() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }
}
