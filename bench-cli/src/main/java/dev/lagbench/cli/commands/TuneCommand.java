package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.tune.TuneAnswer;
import dev.lagbench.analysis.tune.Tuner;
import dev.lagbench.analysis.tune.Tuning;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.cli.options.SettingOptions;
import dev.lagbench.cli.options.ThreadOptions;
import dev.lagbench.cli.options.VaryOptions;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.reports.TuneSummary;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.json.TuneJson;
import dev.lagbench.reports.store.CommandFolder;
import dev.lagbench.reports.store.FileText;
import dev.lagbench.reports.text.TerminalRenderer;
import dev.lagbench.results.Attribution;
import dev.lagbench.results.Results;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.scenarios.sweep.Grid;
import dev.lagbench.scenarios.sweep.TunedSetting;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench tune}. */
@Command(
        name = "tune",
        description = "Find the lowest or highest value of a key at which 'expect' is proven.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  bench tune mine.yaml --lowest netcode.timeout=100ms..3s",
            "  bench tune mine.yaml --highest network.loss=0..20%%",
            "  bench tune mine.yaml --lowest netcode.redundancy=1..16 --vary network.loss=2%%,10%%"
        })
public final class TuneCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(paramLabel = "SCENARIO", description = "A file, or a bundled name from 'bench list'.")
    String named = "";

    @Option(names = "--lowest", paramLabel = "KEY=LO..HI", order = 1, description = "Find this key's lowest value.")
    List<String> lowest = new ArrayList<>();

    @Option(names = "--highest", paramLabel = "KEY=LO..HI", order = 2, description = "Find this key's highest value.")
    List<String> highest = new ArrayList<>();

    @Option(
            names = "--max-runs",
            paramLabel = "N",
            order = 4,
            description = "The most runs to give one value. Default: " + Tuner.MOST_GROWTH + " times the scenario's.")
    @Nullable
    Integer maxRuns;

    @Mixin
    VaryOptions vary = new VaryOptions();

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Mixin
    ThreadOptions parallel = new ThreadOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    public TuneCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        TunedSetting dial = dial();
        List<Grid.Case> cases = dial.cases(source(), settings.changes(), vary.axes());
        List<Optional<Tuner>> tuners =
                cases.stream().map(each -> tuner(dial, each)).toList();
        String name = cases.get(0).experiment().scenario().name();
        CommandFolder.TUNE.check(output.folder, name);

        List<TuneAnswer> answers = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            Grid.Case each = cases.get(i);
            answers.add(new TuneAnswer(
                    each.variant(),
                    tuners.get(i).map(tuner -> unlessIdle(tuner.tune(), dial, each)),
                    dial.goesBeyond(each, lowest.isEmpty())));
        }
        String json = TuneJson.of(dial.key(), lowest.isEmpty(), answers);
        Document document = TuneSummary.of(name, dial.key(), lowest.isEmpty(), answers, (answer, trial, run) -> {
            ScenarioReport report = trial.report();
            return RunRecorder.record(
                    dial.load(cases.get(answer), trial.value(), report.seed(), report.runs())
                            .scenario(),
                    run);
        });
        Path folder = CommandFolder.TUNE.write(
                output.folder, name, FileText.each(Map.of("json", json, "html", HtmlRenderer.of(document))));
        streams.out()
                .print(
                        output.json
                                ? json
                                : TerminalRenderer.of(document, streams.colour())
                                        + OutputOptions.whereabouts(folder, "tune.html"));
        return answers.stream().allMatch(TuneAnswer::passed) ? ExitStatus.PASSED : ExitStatus.FAILED;
    }

    /** There is no answer for a key of the user's own code if both ends of the range play as the best value does. */
    private Tuning unlessIdle(Tuning tuning, TunedSetting dial, Grid.Case each) {
        ScenarioReport best = tuning.best().report();
        List<String> values = dial.values(each);
        List<Job> ends = Stream.of(values.get(0), values.get(values.size() - 1))
                .filter(end ->
                        dial.isReadByOwnCode(each) && !end.equals(tuning.best().value()))
                .map(end ->
                        Job.all(dial.load(each, end, best.seed(), best.runs()).scenario()))
                .toList();
        try (Progress progress =
                new Progress(streams, ends.stream().mapToDouble(Job::nanos).sum())) {
            boolean idle = !ends.isEmpty()
                    && Runner.playAll(ends, parallel.threads, progress::advance).stream()
                            .allMatch(end -> Attribution.isAllThatDiffers(
                                    end.total().pooled(), best.total().pooled()));
            return idle ? tuning.withOutcome(Tuning.Outcome.CHANGED_NOTHING) : tuning;
        }
    }

    private TunedSetting dial() {
        if (lowest.size() + highest.size() != 1) {
            throw new BadScenario(
                    Origin.of("bench tune"),
                    "give one --lowest or --highest, such as --lowest netcode.timeout=100ms..3s");
        }
        return lowest.isEmpty()
                ? new TunedSetting("--highest", highest.get(0))
                : new TunedSetting("--lowest", lowest.get(0));
    }

    private Source source() {
        List<Source> sources = Scenarios.find(List.of(named));
        if (sources.size() > 1) {
            throw new BadScenario(Origin.of(named), "tune takes one scenario, and this folder has " + sources.size());
        }
        return sources.get(0);
    }

    private Optional<Tuner> tuner(TunedSetting dial, Grid.Case each) {
        if (!dial.appliesTo(each)) {
            return Optional.empty();
        }
        Tuner.Subject subject = new Tuner.Subject() {
            @Override
            public Experiment load(String value, long seed, int runs) {
                return dial.load(each, value, seed, runs);
            }

            @Override
            public Results play(Experiment experiment, int firstRun) {
                Job job = Job.range(
                        experiment.scenario(), firstRun, experiment.scenario().runs());
                try (Progress progress = new Progress(streams, job.nanos())) {
                    return Runner.playAll(List.of(job), parallel.threads, progress::advance)
                            .get(0);
                }
            }
        };
        OptionalInt bound = maxRuns == null ? OptionalInt.empty() : OptionalInt.of(maxRuns);
        return Optional.of(new Tuner(subject, each.experiment(), dial.values(each), lowest.isEmpty(), bound));
    }
}
