package dev.lagbench.cli.commands;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.ComparisonOutput;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.cli.options.SettingOptions;
import dev.lagbench.cli.options.ThreadOptions;
import dev.lagbench.cli.options.VaryOptions;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.exec.Warnings;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.ComparePlots;
import dev.lagbench.reports.shards.ShardPlan;
import dev.lagbench.reports.store.CommandFolder;
import dev.lagbench.reports.store.SavedCase;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.scenarios.sweep.Axis;
import dev.lagbench.scenarios.sweep.Grid;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bench compare}. */
@Command(
        name = "compare",
        description = "Play settings or scenarios side by side, and show what each buys and costs.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  bench compare timeout-flat --vary netcode.timeout=2s,2.5s,adaptive",
            "  bench compare mine.yaml --vary netcode.model=replay,tick --vary network.loss=0..10%%:2%%",
            "  bench compare timeout-flat timeout-adaptive --markdown",
            "  bench compare before/report.json after/report.json"
        })
public final class CompareCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            paramLabel = "SCENARIO",
            arity = "1..*",
            description = "A file, a folder of them, a bundled name, or a saved report or its folder.")
    List<String> named = new ArrayList<>();

    @Mixin
    VaryOptions vary = new VaryOptions();

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Mixin
    ThreadOptions parallel = new ThreadOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ComparisonOutput tables = new ComparisonOutput();

    @Mixin
    ShardOptions sharding = new ShardOptions();

    public CompareCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        tables.check(output);
        CompilerChoice compiler = new CompilerChoice(streams);
        if (compiler.changesBeforeLoading(named, CompilerChoice.hasManyCases(vary.axes()))) {
            return CompilerChoice.START_AGAIN;
        }
        // Saved reports, by their place among all the cases.
        Map<Integer, ComparedCase> saved = new TreeMap<>();
        List<Source> sources = new ArrayList<>();
        for (String argument : named) {
            if (SavedCase.isNamedBy(argument)) {
                saved.put(saved.size() + sources.size(), SavedCase.read(argument));
            } else {
                sources.addAll(Scenarios.find(List.of(argument)));
            }
        }
        List<Grid.Case> cases = load(sources, saved.size());
        if (compiler.changesFor(cases.stream().map(Grid.Case::experiment).toList(), parallel.threads)) {
            return CompilerChoice.START_AGAIN;
        }
        if (sharding.given()) {
            return playShard(cases, saved.size());
        }
        List<String> names = new ArrayList<>(
                cases.stream().map(each -> each.experiment().scenario().name()).toList());
        saved.forEach((place, each) -> names.add(place, each.name()));
        CommandFolder.COMPARE.check(output.folder, Comparison.nameOf(names));

        List<Optional<Story>> recorded = new ArrayList<>();
        List<ComparedCase> contenders = play(cases, saved.keySet(), recorded, compiler);
        saved.forEach(contenders::add);
        saved.keySet().forEach(place -> recorded.add(place, Optional.empty()));
        return tables.publish(Comparison.of(contenders), recorded, output, streams);
    }

    private List<Grid.Case> load(List<Source> sources, int saved) {
        List<Axis> axes = vary.axes();
        if ((saved > 0 && !axes.isEmpty())
                || (sources.isEmpty() && !settings.changes().isEmpty())) {
            throw misuse(
                    "a saved report is not played again, so its settings cannot change; name its scenario instead");
        }
        List<Grid.Case> cases = Grid.load(sources, settings.changes(), axes);
        if (cases.size() + saved < 2) {
            throw misuse("there is only one case; add --vary KEY=A,B or a second scenario");
        }
        return cases;
    }

    private List<ComparedCase> play(
            List<Grid.Case> cases, Set<Integer> saved, List<Optional<Story>> recorded, CompilerChoice compiler) {
        int all = cases.size() + saved.size();
        int[] places =
                IntStream.range(0, all).filter(place -> !saved.contains(place)).toArray();
        List<Job> jobs = cases.stream()
                .map(each -> Job.all(each.experiment().scenario()))
                .toList();
        RunRecorder replays = new RunRecorder(jobs.stream().map(Job::scenario).toList(), true);
        List<ComparedCase> contenders = new ArrayList<>();
        try (Progress progress =
                new Progress(streams, jobs.stream().mapToDouble(Job::nanos).sum())) {
            compiler.watch(progress);
            Runner.playEach(jobs, parallel.threads, progress::advance, (index, results) -> {
                Experiment experiment = cases.get(index).experiment();
                ScenarioReport report =
                        ScenarioReport.of(experiment, results, Warnings.of(experiment.scenario(), results));
                contenders.add(ComparePlots.kept(cases.get(index).variant(), report, places[index], all));
                recorded.add(replays.of(index, results));
            });
        } finally {
            compiler.settle();
        }
        return contenders;
    }

    private int playShard(List<Grid.Case> cases, int saved) throws IOException {
        if (saved > 0 || tables.chosen()) {
            throw misuse(
                    saved > 0
                            ? "a saved report cannot be part of a shard; merge the others, then compare the reports"
                            : "a shard has no table; give --csv or --markdown to 'bench merge'");
        }
        List<Experiment> experiments = cases.stream().map(Grid.Case::experiment).toList();
        ShardPlan plan = ShardPlan.ofComparison(
                experiments, cases.stream().map(Grid.Case::variant).toList());
        return sharding.play(plan, experiments, parallel.threads, output, streams);
    }

    private static BadScenario misuse(String message) {
        return new BadScenario(Origin.of("bench compare"), message);
    }
}
