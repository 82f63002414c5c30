package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.gate.GatePower;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.GateOptions;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.cli.options.SettingOptions;
import dev.lagbench.cli.options.ThreadOptions;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.reports.shards.ShardPlan;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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
            "  bench run scenarios/ --out build/lag",
            "  bench run scenarios/ --baseline baseline/"
        })
public final class RunCommand implements Callable<Integer> {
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

    @Mixin
    GateOptions gate = new GateOptions();

    @Option(
            names = "--max-runs",
            paramLabel = "N",
            order = 42,
            description =
                    "The most runs that the gate may play of one scenario. By default it stops at about a minute's work.")
    @Nullable
    Integer maxRuns;

    public RunCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        CompilerChoice compiler = new CompilerChoice(streams);
        // The gate may go on to play many more runs.
        if (compiler.changesBeforeLoading(named, gate.folder != null)) {
            return CompilerChoice.START_AGAIN;
        }
        List<Source> sources = Scenarios.find(named);
        List<Experiment> experiments = Scenarios.load(sources, settings.changes());
        if (maxRuns != null && (gate.folder == null || maxRuns < 1 || maxRuns > GatePower.MOST_RUNS)) {
            throw new IOException(
                    "--max-runs goes with --baseline, and takes a number from 1 to " + GatePower.MOST_RUNS);
        }
        if (compiler.changesFor(experiments, parallel.threads)) {
            return CompilerChoice.START_AGAIN;
        }
        if (sharding.given()) {
            if (gate.folder != null || gate.update) {
                throw new IOException(
                        "a shard gives no verdict; give --baseline and --update-baseline to 'bench merge'");
            }
            ShardPlan plan = ShardPlan.ofRun(experiments, settings.invocations(named, sources), isSuite(sources));
            return sharding.play(plan, experiments, parallel.threads, output, streams);
        }
        List<ReportSpec> outlines = experiments.stream().map(ReportSpec::of).toList();
        SuiteOutput suite = new SuiteOutput(streams, output, gate, outlines, settings.invocations(named, sources));
        play(experiments, suite, compiler);
        return suite.finish(isSuite(sources));
    }

    private void play(List<Experiment> experiments, SuiteOutput suite, CompilerChoice compiler) throws IOException {
        List<Scenario> scenarios =
                experiments.stream().map(Experiment::scenario).toList();
        List<Job> jobs = scenarios.stream().map(Job::all).toList();
        RunRecorder replays = new RunRecorder(scenarios, false);
        OptionalInt most = maxRuns == null ? OptionalInt.empty() : OptionalInt.of(maxRuns);
        try (Progress progress =
                new Progress(streams, jobs.stream().mapToDouble(Job::nanos).sum())) {
            compiler.watch(progress);
            Runner.playEach(jobs, replays::runner, parallel.threads, progress::advance, (index, results) -> {
                compiler.settle();
                Scenario scenario = scenarios.get(index);
                progress.aside(suite.add(
                        results,
                        replays.of(index, results).orElseThrow(),
                        run -> Optional.of(RunRecorder.record(scenario, run)),
                        (first, last) -> playMore(Job.range(scenario, first, last), progress),
                        most));
            });
        } finally {
            compiler.settle();
        }
    }

    private Results playMore(Job job, Progress progress) {
        progress.lengthen(job.nanos());
        return Runner.playAll(List.of(job), parallel.threads, progress::advance).get(0);
    }

    /** Decided by what was typed, so that a script meets one shape of JSON however many files a folder holds. */
    private boolean isSuite(List<Source> sources) {
        return named.size() > 1 || (sources.get(0) instanceof Source.File && Files.isDirectory(Path.of(named.get(0))));
    }
}
