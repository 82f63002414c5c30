package dev.lagbench.cli;

import dev.lagbench.run.Job;
import dev.lagbench.run.Runner;
import dev.lagbench.scenarios.Scenarios;
import dev.lagbench.scenarios.Source;
import dev.lagbench.shards.Plan;
import dev.lagbench.story.Story;
import dev.lagbench.study.Experiment;
import dev.lagbench.study.Outline;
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
            "  bench run scenarios/ --out build/lag",
            "  bench run scenarios/ --baseline baseline/"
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

    @Mixin
    GateOptions gate = new GateOptions();

    RunCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        List<Source> sources = Scenarios.find(named);
        List<Experiment> experiments = Scenarios.load(sources, settings.changes());
        if (sharding.given()) {
            if (gate.folder != null || gate.update) {
                throw new IOException(
                        "a shard gives no verdict; give --baseline and --update-baseline to 'bench merge'");
            }
            Plan plan = Plan.ofRun(experiments, settings.invocations(named, sources), isSuite(sources));
            return sharding.play(plan, experiments, parallel.threads, output, streams);
        }
        List<Outline> outlines = experiments.stream().map(Outline::of).toList();
        SuiteOutput suite = new SuiteOutput(streams, output, gate, outlines, settings.invocations(named, sources));
        List<Job> jobs =
                experiments.stream().map(each -> Job.all(each.scenario())).toList();
        try (Progress progress =
                new Progress(streams, jobs.stream().mapToDouble(Job::nanos).sum())) {
            Runner.playEach(jobs, parallel.threads, progress::advance, (index, results) -> {
                Story worst = Replays.record(
                        jobs.get(index).scenario(), results.worst().overall().run());
                progress.aside(suite.add(outlines.get(index).report(results), worst));
            });
        }
        return suite.finish(isSuite(sources));
    }

    /** Decided by what was typed, so that a script meets one shape of JSON however many files a folder holds. */
    private boolean isSuite(List<Source> sources) {
        return named.size() > 1 || (sources.get(0) instanceof Source.File && Files.isDirectory(Path.of(named.get(0))));
    }
}
