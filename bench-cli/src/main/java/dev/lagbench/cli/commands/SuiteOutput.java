package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.GateOptions;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.Invocation;
import dev.lagbench.reports.Suite;
import dev.lagbench.reports.SuiteSummary;
import dev.lagbench.reports.Summary;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.json.SuiteJson;
import dev.lagbench.reports.shards.SavedRun;
import dev.lagbench.reports.store.ResultsFolder;
import dev.lagbench.reports.store.SuiteFiles;
import dev.lagbench.reports.text.TerminalRenderer;
import dev.lagbench.results.Results;
import dev.lagbench.results.WorstRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/**
 * Writes and prints the reports of a suite as they come, then its verdict. Making one checks the baseline and
 * {@code --out}, so that a mistake in either stops the command before anything runs.
 */
final class SuiteOutput {
    private final Streams streams;
    private final OutputOptions output;
    private final SuiteGate gatekeeper;

    private final List<Suite.ScenarioResult> cases = new ArrayList<>();

    SuiteOutput(
            Streams streams,
            OutputOptions output,
            GateOptions gate,
            List<ReportSpec> outlines,
            List<Invocation> invocations)
            throws IOException {
        this.streams = streams;
        this.output = output;

        this.gatekeeper = new SuiteGate(gate, outlines, invocations);
        SuiteFiles.check(output.folder);
        ResultsFolder.check(
                output.folder, outlines.stream().map(ReportSpec::name).toList());
    }

    /**
     * Judges and saves the results of the next scenario, and returns what prints them.
     *
     * @param recorder records another run for the page, where one can be played
     */
    Runnable add(
            Results results,
            Story worstRun,
            IntFunction<Optional<Story>> recorder,
            Gate.Player more,
            OptionalInt maxRuns)
            throws IOException {
        int index = cases.size();
        Suite.ScenarioResult one = gatekeeper.judge(index, results, more, maxRuns);
        cases.add(one);
        Story shown = one.decisiveRegression()
                .map(one::worstRun)
                .filter(run -> run != worstRun.run() && one.report().repeatable())
                .flatMap(recorder::apply)
                .orElse(worstRun);
        Document document = Summary.of(one, shown);
        Path folder =
                ResultsFolder.write(output.folder, one.report(), document, SavedRun.files(one.report(), worstRun));
        if (output.json) {
            return () -> {};
        }
        String text = (index == 0 ? "" : "\n")
                + TerminalRenderer.of(document, streams.colour())
                + OutputOptions.whereabouts(folder, "report.html")
                + pointer(one.report(), one.invocation(), folder);
        return () -> {
            streams.out().print(text);
            streams.out().flush();
        };
    }

    /** Where to go next, unless nothing went wrong in any run. */
    private static String pointer(ScenarioReport report, Invocation invocation, Path folder) {
        WorstRun worst = report.worst();
        String command =
                report.repeatable() ? invocation.explain(worst.overall().run()) : Invocation.explainSaved(folder);
        return worst.overall().value() > 0 || worst.broken()
                ? "To see why, in the worst run: " + Terminal.safe(command) + "\n"
                : "";
    }

    /** Returns the exit status. */
    int finish(boolean jsonArray) throws IOException {
        Suite suite = gatekeeper.finish(cases);
        Document document = SuiteSummary.of(suite);
        SuiteFiles.write(output.folder, suite, document);
        if (output.json) {
            streams.out().print(SuiteJson.of(suite, jsonArray));
            suite.lost()
                    .forEach(name ->
                            streams.err().println("bench: '" + Terminal.safe(name) + "' " + SuiteSummary.VANISHED));
            streams.err().print(suite.gating() == Suite.Gating.UPDATED ? "" : gatekeeper.note(suite));
        } else if (cases.size() > 1 || suite.gating() != Suite.Gating.NONE) {
            streams.out().print("\n" + TerminalRenderer.of(document, streams.colour()) + gatekeeper.note(suite));
        }
        return suite.passed() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }
}
