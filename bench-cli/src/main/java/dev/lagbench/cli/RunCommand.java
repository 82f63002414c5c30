package dev.lagbench.cli;

import dev.lagbench.reports.ReportJson;
import dev.lagbench.reports.ResultsFolder;
import dev.lagbench.reports.Summary;
import dev.lagbench.reports.Terminal;
import dev.lagbench.run.Job;
import dev.lagbench.run.Runner;
import dev.lagbench.run.Warnings;
import dev.lagbench.scenarios.Scenarios;
import dev.lagbench.scenarios.Source;
import dev.lagbench.shards.Plan;
import dev.lagbench.study.Experiment;
import dev.lagbench.study.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bench run}. */
@Command(
        name = "run",
        description = "Play scenarios, judge their expectations and write their results.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  bench run dash-on-4g",
            "  bench run dash-on-4g --latency 300ms --loss 5%% --runs 100",
            "  bench run mine.yaml --set netcode.timeout=1s --json",
            "  bench run scenarios/ --out build/lag"
        })
final class RunCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            paramLabel = "SCENARIO",
            arity = "1..*",
            description = "A file, a folder of them, or a bundled name from 'bench list'.")
    List<String> named = new ArrayList<>();

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Mixin
    ThreadOptions parallel = new ThreadOptions();

    @Mixin
    ShardOptions sharding = new ShardOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    RunCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        List<Source> sources = Scenarios.find(named);
        List<Experiment> experiments = Scenarios.load(sources, settings.changes());
        if (sharding.given()) {
            Plan plan = new Plan(experiments.stream().map(Plan.Case::of).toList(), isSuite(sources));
            return sharding.play(plan, experiments, parallel.threads, output, streams);
        }
        ResultsFolder.check(
                output.folder,
                experiments.stream()
                        .map(experiment -> experiment.scenario().name())
                        .toList());
        List<Report> reports = new ArrayList<>();
        List<Job> jobs =
                experiments.stream().map(each -> Job.all(each.scenario())).toList();
        try (Progress progress =
                new Progress(streams, jobs.stream().mapToDouble(Job::nanos).sum())) {
            Runner.playEach(jobs, parallel.threads, progress::advance, (index, results) -> {
                Experiment experiment = experiments.get(index);
                Report report = Report.of(experiment, results, Warnings.of(experiment.scenario(), results));
                reports.add(report);
                Path folder = ResultsFolder.write(output.folder, report);
                progress.aside(() -> show(report, folder, index == 0));
            });
        }
        if (output.json) {
            streams.out().print(isSuite(sources) ? ReportJson.of(reports) : ReportJson.of(reports.get(0)));
        } else if (reports.size() > 1) {
            recap(reports);
        }
        return reports.stream().allMatch(Report::passed) ? Exit.PASSED : Exit.FAILED;
    }

    /** Decided by what was typed, so that a script meets one shape of JSON however many files a folder holds. */
    private boolean isSuite(List<Source> sources) {
        return named.size() > 1 || (sources.get(0) instanceof Source.File && Files.isDirectory(Path.of(named.get(0))));
    }

    private void show(Report report, Path folder, boolean first) {
        if (!output.json) {
            streams.out()
                    .print((first ? "" : "\n") + Summary.of(report, streams.colour()) + "\nResults are in "
                            + Terminal.safe(folder.toString()) + "\n");
            streams.out().flush();
        }
    }

    private void recap(List<Report> reports) {
        streams.out().print("\n");
        reports.forEach(report -> streams.out().print(Summary.verdict(report, streams.colour())));
        streams.out()
                .print(reports.stream().filter(Report::passed).count() + " of " + reports.size()
                        + " scenarios passed\n");
    }
}
