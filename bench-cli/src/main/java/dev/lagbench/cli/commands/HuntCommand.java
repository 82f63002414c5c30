package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.hunt.Budget;
import dev.lagbench.analysis.hunt.Find;
import dev.lagbench.analysis.hunt.Hunt;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.HuntBudget;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.cli.options.SettingOptions;
import dev.lagbench.cli.options.ThreadOptions;
import dev.lagbench.reports.shards.HuntShard;
import dev.lagbench.reports.shards.Shard;
import dev.lagbench.reports.shards.ShardPlan;
import dev.lagbench.reports.shards.ShardWriter;
import dev.lagbench.reports.store.CommandFolder;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.PathRewriter;
import dev.lagbench.scenarios.load.ScenarioText;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bench hunt}. */
@Command(
        name = "hunt",
        description = "Search for network faults that break a scenario, and shrink them to a small one.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  bench hunt mine.yaml",
            "  bench hunt mine.yaml --time 10min",
            "  bench hunt mine.yaml --set hunt.stall=0..2s --trials 5000"
        })
public final class HuntCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(paramLabel = "SCENARIO", description = "A file, or a bundled name from 'bench list'.")
    String named = "";

    @Mixin
    HuntBudget budget = new HuntBudget();

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Mixin
    ThreadOptions parallel = new ThreadOptions();

    @Mixin
    ShardOptions sharding = new ShardOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    public HuntCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        long started = System.nanoTime();
        long trials = budget.trials();
        long nanos = budget.nanos();
        List<Source> sources = Scenarios.find(List.of(named));
        if (sources.size() > 1) {
            throw new BadScenario(Origin.of(named), "hunt takes one scenario, and this folder has " + sources.size());
        }
        Source source = sources.get(0);
        Experiment experiment = Scenarios.load(source, settings.changes());
        if (!experiment.scenario().repeatable()) {
            throw new BadScenario(Origin.of(named), "hunt has to play a run again, which the real clock cannot do");
        }
        Hunt hunt = hunt(experiment, source);
        HuntOutput results = new HuntOutput(output, ScenarioText.folderOf(source));
        Shard share = sharding.shard == null ? new Shard(1, 1) : sharding.shard;
        if (sharding.given()) {
            ShardWriter.prepare(output.folder);
        } else {
            CommandFolder.HUNT.check(output.folder, experiment.scenario().name());
        }
        HuntResult outcome;
        try (HuntProgress progress = new HuntProgress(
                streams,
                trials == Long.MAX_VALUE ? trials : trials / share.count(),
                nanos,
                soFar -> save(soFar, experiment, results))) {
            outcome = hunt.run(
                    new Budget(share.index(), trials, share.count(), () -> System.nanoTime() - started >= nanos),
                    progress);
        } catch (UncheckedIOException unwritable) {
            throw unwritable.getCause();
        }
        Path file = save(outcome, experiment, results);
        Find find = outcome.find();
        if (find != null) {
            Source written = sharding.given()
                    ? new Source.Text(
                            "the find", ScenarioText.of(PathRewriter.absolute(find.settings(), results.from())))
                    : new Source.File(file);
            if (!Hunt.reproduces(Scenarios.load(written, List.of()), find.failure(), parallel.threads)) {
                throw new IOException(
                        "the find in " + file + " did not fail when it was played again, so the game or the"
                                + " netcode does not repeat itself; take its clocks and random numbers from the bench");
            }
        }
        return sharding.given()
                ? sharding.announce(
                        outcome.tried().trials(),
                        "trials",
                        find == null ? "played " + outcome.tried().trials() + " trials" : "has a find",
                        file,
                        output,
                        streams)
                : results.print(outcome, file, streams);
    }

    private Hunt hunt(Experiment experiment, Source source) {
        try {
            return new Hunt(experiment, ScenarioText.scenarioSource(source), parallel.threads);
        } catch (BadValue bad) {
            throw new BadScenario(Origin.of(source.label()), String.valueOf(bad.getMessage()));
        }
    }

    private Path save(HuntResult outcome, Experiment experiment, HuntOutput results) throws IOException {
        Shard shard = sharding.shard;
        if (shard == null) {
            return results.save(outcome);
        }
        Map<String, Object> identity = PlainSettings.keys(experiment.settings());
        ShardPlan.PlannedCase files = ShardPlan.PlannedCase.of(experiment);
        identity.put("recordings", files.recordings());
        identity.put("source", files.code());
        identity.put("--trials", budget.trials());
        return new HuntShard(shard, identity, results.from().toString(), outcome).write(output.folder);
    }
}
