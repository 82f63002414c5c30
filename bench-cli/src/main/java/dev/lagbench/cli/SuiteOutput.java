package dev.lagbench.cli;

import dev.lagbench.measure.Worst;
import dev.lagbench.reports.Invocation;
import dev.lagbench.reports.ResultsFolder;
import dev.lagbench.reports.Suite;
import dev.lagbench.reports.SuiteFiles;
import dev.lagbench.reports.SuiteJson;
import dev.lagbench.reports.SuiteSummary;
import dev.lagbench.reports.Summary;
import dev.lagbench.reports.Terminal;
import dev.lagbench.story.Story;
import dev.lagbench.study.Outline;
import dev.lagbench.study.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes and prints the reports of a suite as they come, then its verdict. Making one checks the baseline and
 * {@code --out}, so that a mistake in either stops the command before anything runs.
 */
final class SuiteOutput {
    private final Streams streams;
    private final OutputOptions output;
    private final Gatekeeper gatekeeper;
    private final List<Invocation> invocations;
    private final List<Report> reports = new ArrayList<>();
    private final List<Path> folders = new ArrayList<>();
    /** The gate shares its chance among the whole suite, so no verdict is known until the last report is in. */
    private final boolean gated;

    SuiteOutput(
            Streams streams,
            OutputOptions output,
            GateOptions gate,
            List<Outline> outlines,
            List<Invocation> invocations)
            throws IOException {
        this.streams = streams;
        this.output = output;
        this.invocations = invocations;
        this.gated = gate.folder != null;
        this.gatekeeper = new Gatekeeper(gate, outlines, invocations);
        SuiteFiles.check(output.folder);
        ResultsFolder.check(output.folder, outlines.stream().map(Outline::name).toList());
    }

    /** Saves the report of the next outline, and returns what prints it, unless its verdict has to wait. */
    Runnable add(Report report, Story worstRun) throws IOException {
        int index = reports.size();
        reports.add(report);
        folders.add(ResultsFolder.write(output.folder, report, worstRun));
        return output.json || gated ? () -> {} : () -> print(index, Summary.of(report, streams.colour()));
    }

    private void print(int index, String summary) {
        streams.out()
                .print((index == 0 ? "" : "\n")
                        + summary
                        + OutputOptions.whereabouts(folders.get(index), "report.html")
                        + pointer(reports.get(index), invocations.get(index)));
        streams.out().flush();
    }

    /** Where to go next, unless nothing went wrong in any run. */
    private static String pointer(Report report, Invocation invocation) {
        Worst worst = report.worst();
        return worst.overall().value() > 0 || worst.broken()
                ? "To see why, in the worst run: "
                        + Terminal.safe(invocation.explain(worst.overall().run())) + "\n"
                : "";
    }

    /** Returns the exit status. */
    int finish(boolean jsonArray) throws IOException {
        Suite suite = gatekeeper.judge(reports);
        SuiteFiles.write(output.folder, suite);
        if (output.json) {
            streams.out().print(SuiteJson.of(suite, jsonArray));
            suite.lost()
                    .forEach(name ->
                            streams.err().println("bench: '" + Terminal.safe(name) + "' " + SuiteSummary.VANISHED));
            streams.err().print(suite.gating() == Suite.Gating.UPDATED ? "" : gatekeeper.note(suite));
        } else {
            for (int i = 0; gated && i < reports.size(); i++) {
                print(i, Summary.of(suite, suite.cases().get(i), streams.colour()));
            }
            streams.out().print(SuiteSummary.of(suite, streams.colour()) + gatekeeper.note(suite));
        }
        return suite.passed() ? Exit.PASSED : Exit.FAILED;
    }
}
