package dev.lagbench.cli.commands;

import dev.lagbench.analysis.hunt.Find;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.reports.HuntSummary;
import dev.lagbench.reports.json.HuntJson;
import dev.lagbench.reports.store.CommandFolder;
import dev.lagbench.reports.store.FileText;
import dev.lagbench.reports.text.TerminalRenderer;
import dev.lagbench.scenarios.load.PathRewriter;
import dev.lagbench.scenarios.load.ScenarioText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Saves and prints what a hunt came to.
 *
 * @param from the folder at which the paths in a find start
 */
record HuntOutput(OutputOptions output, Path from) {
    /** Replaces the earlier result in one step, so the file is always a whole find. Returns where a find goes. */
    Path save(HuntResult outcome) throws IOException {
        Find find = outcome.find();
        CommandFolder.HUNT.check(output.folder, outcome.name());
        Map<String, String> files =
                new TreeMap<>(Map.of("json", HuntJson.of(outcome, find == null ? null : "hunt.yaml")));
        if (find != null) {
            files.put(
                    "yaml",
                    HuntSummary.comment(find)
                            + ScenarioText.of(PathRewriter.under(output.folder, find.settings(), from)));
        }
        return CommandFolder.HUNT
                .write(output.folder, outcome.name(), FileText.each(files))
                .resolve("hunt.yaml");
    }

    int print(HuntResult outcome, Path scenario, Streams streams) {
        streams.out()
                .print(
                        output.json
                                ? HuntJson.of(outcome, outcome.find() == null ? null : scenario.toString())
                                : TerminalRenderer.of(HuntSummary.of(outcome, scenario.toString()), streams.colour()));
        return outcome.passed() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }
}
