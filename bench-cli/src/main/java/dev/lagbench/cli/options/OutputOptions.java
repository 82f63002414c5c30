package dev.lagbench.cli.options;

import dev.lagbench.reports.document.Terminal;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where results go, and in what form they are printed. */
public final class OutputOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 30,
            description = "Where to write results. Default: ${DEFAULT-VALUE}.")
    public Path folder = Path.of("bench-results");

    @Option(names = "--json", order = 31, description = "Print one JSON document in place of the summary.")
    public boolean json;

    /** The last line of a summary. */
    public static String whereabouts(Path results, String page) {
        return "\nResults are in " + Terminal.safe(results.toString()) + "; open " + page + " there\n";
    }
}
