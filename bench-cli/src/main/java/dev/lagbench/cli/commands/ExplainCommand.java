package dev.lagbench.cli.commands;

import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.EventFilter;
import dev.lagbench.cli.options.ReplayOptions;
import dev.lagbench.cli.options.SettingOptions;
import dev.lagbench.cli.options.ThreadOptions;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.reports.Explanation;
import dev.lagbench.reports.json.ExplainJson;
import dev.lagbench.reports.shards.SavedRun;
import dev.lagbench.reports.store.PerfettoTrace;
import dev.lagbench.reports.text.ExplainText;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench explain}. */
@Command(
        name = "explain",
        description = "Play one run again, and tell why each timeout, rollback, correction and other fault happened.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  bench explain dash-on-4g",
            "  bench explain dash-on-4g --run 7 --kind timeout --all",
            "  bench explain mine.yaml --player 2 --from 12s --to 15s --perfetto trace.json"
        })
public final class ExplainCommand implements Callable<Integer> {
    private final Streams streams;
    private long hidden;

    @Parameters(
            paramLabel = "SCENARIO",
            description = "A file, a bundled name from 'bench list', or the folder of results from a run of programs.")
    String named = "";

    @Option(
            names = "--run",
            paramLabel = "N",
            order = 1,
            description = "Which run, from 1, or 'worst'. Default: worst.")
    String which = "worst";

    @Mixin
    EventFilter filter = new EventFilter();

    @Option(names = "--all", order = 7, description = "Tell every event, with no repeats folded.")
    boolean all;

    @Mixin
    ReplayOptions replay = new ReplayOptions();

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Mixin
    ThreadOptions parallel = new ThreadOptions();

    @Option(
            names = "--perfetto",
            paramLabel = "FILE",
            order = 30,
            description = "Also write a trace for ui.perfetto.dev.")
    @Nullable
    Path traceFile;

    @Option(names = "--json", order = 31, description = "Print every event as one JSON document.")
    boolean json;

    public ExplainCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        Optional<SavedRun> saved = SavedRun.in(named);
        return saved.isPresent() ? explain(saved.get()) : explainScenario();
    }

    /** Tells of incidents, and of stretches where those are wanted, and gives the run's results. */
    private interface Teller extends BiFunction<Consumer<Incident>, @Nullable Consumer<Stretch>, Results> {}

    private int explain(SavedRun saved) throws IOException {
        replay.check(null);
        Story story = saved.story();
        if (!settings.changes().isEmpty() || askedRun(saved.runs()).orElse(story.run()) != story.run()) {
            throw new IOException(
                    "only the worst run, number " + story.run() + ", was recorded, with the settings that it had");
        }
        if (story.incidentsSeen() > story.incidents().size()) {
            streams.err()
                    .println("bench: the recording has the first "
                            + story.incidents().size() + " of " + story.incidentsSeen() + " events");
        }
        Catalog catalog = new Catalog(saved.metrics());
        EventFilter.EventChoice choice =
                filter.choose(story.groups(), catalog, ProgramRuns.noRules().tickRate());
        try (PerfettoTrace trace = traceFile == null ? null : new PerfettoTrace(traceFile, story.groups())) {
            return status(tell(
                    new Explanation.Heading(saved.scenario(), story.run(), saved.runs(), true, story.groups()),
                    choice,
                    trace,
                    (incidents, stretches) -> Explainer.retell(story, catalog, incidents, stretches)));
        }
    }

    private int explainScenario() throws IOException {
        List<Source> sources = Scenarios.find(List.of(named));
        if (sources.size() != 1) {
            throw new IOException("'" + named + "' holds " + sources.size() + " scenarios; name the one to explain");
        }
        Scenario scenario = Scenarios.load(sources.get(0), settings.changes()).scenario();
        EventFilter.EventChoice choice = filter.choose(
                scenario.groupNames(), scenario.catalog(), scenario.rules().tickRate());
        OptionalInt asked = askedRun(scenario.runs());
        replay.check(scenario);
        Scenario told = replay.applyTo(scenario);
        if (!scenario.repeatable()) {
            streams.err()
                    .println("bench: these programs are played afresh, and no run on the real clock is like another."
                            + " To explain an earlier run, name its folder of results.");
        }
        try (PerfettoTrace trace = traceFile == null ? null : new PerfettoTrace(traceFile, scenario.groupNames())) {
            int run = asked.orElseGet(() -> worstRun(scenario));
            Explanation.Heading heading = new Explanation.Heading(
                    scenario.name(), run, scenario.runs(), asked.isEmpty(), scenario.groupNames());
            Results results =
                    tell(heading, choice, trace, (incidents, stretches) -> play(told, run, incidents, stretches));
            replay.contrast(scenario, run, results).ifPresent((json ? streams.err() : streams.out())::println);
            replay.capture(told, run);
            return status(results);
        }
    }

    private static int status(Results results) {
        return results.violations().isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }

    private OptionalInt askedRun(int runs) throws IOException {
        if (Names.fold(which).equals("worst")) {
            return OptionalInt.empty();
        }
        int run = which.matches("[0-9]{1,9}") ? Integer.parseInt(which) : 0;
        if (run < 1 || run > runs) {
            throw new IOException("--run: expected 'worst' or a number from 1 to " + runs + ", not '" + which + "'"
                    + (run > 0 ? "; if more runs were played, give the same --runs here" : ""));
        }
        return OptionalInt.of(run);
    }

    private int worstRun(Scenario scenario) {
        if (scenario.runs() == 1) {
            return 1;
        }
        try (Progress progress = new Progress(streams, Job.all(scenario).nanos())) {
            return new Runner(scenario)
                    .playAll(parallel.threads, progress::advance)
                    .worst()
                    .overall()
                    .run();
        }
    }

    private Results tell(
            Explanation.Heading heading, EventFilter.EventChoice choice, @Nullable PerfettoTrace trace, Teller teller)
            throws IOException {
        Explanation explanation = json
                ? new ExplainJson(streams.out(), heading)
                : new ExplainText(streams.out(), heading, !all, streams.colour());
        Consumer<Incident> incidents = incident -> {
            if (!choice.shows(incident)) {
                hidden++;
                return;
            }
            explanation.add(incident);
            if (trace != null) {
                trace.add(incident);
            }
        };
        Consumer<Stretch> stretches = trace == null
                ? null
                : stretch -> {
                    if (choice.shows(stretch)) {
                        trace.add(stretch);
                    }
                };
        Results results = teller.apply(incidents, stretches);
        explanation.finish(hidden, results);
        if (trace != null) {
            trace.finish();
        }
        return results;
    }

    private Results play(
            Scenario scenario, int run, Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches) {
        // A bar would be drawn through output that is printed as it comes.
        try (Progress progress = all || json ? null : new Progress(streams, (double) scenario.durationNanos())) {
            return new Explainer(scenario)
                    .explain(run, incidents, stretches, progress == null ? nanos -> {} : progress::advance);
        }
    }
}
