package dev.lagbench.cli.commands;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.ComparisonOutput;
import dev.lagbench.cli.options.GateOptions;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.reports.ComparePlots;
import dev.lagbench.reports.shards.HuntShard;
import dev.lagbench.reports.shards.ShardMerger;
import dev.lagbench.reports.shards.ShardPlan;
import dev.lagbench.reports.shards.Shards;
import dev.lagbench.results.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bench merge}. */
@Command(
        name = "merge",
        description = "Join the shards of a run, a comparison or a hunt, and give the verdict.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  bench run scenarios/ --shard 1/2 --out shards",
            "  bench run scenarios/ --shard 2/2 --out shards",
            "  bench merge shards --baseline baseline/"
        })
public final class MergeCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A shard's file, or a folder of them.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ComparisonOutput tables = new ComparisonOutput();

    @Mixin
    GateOptions gate = new GateOptions();

    public MergeCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        tables.check(output);
        if (HuntShard.areAmong(paths)) {
            return hunt();
        }
        List<ShardMerger> piles = Shards.merge(paths);
        if (piles.stream().noneMatch(pile -> pile.plan().compares())) {
            return suite(piles);
        }
        if (piles.size() > 1) {
            throw new IOException("a comparison is merged alone, but these shards come from " + piles.size()
                    + " commands; name only those of one");
        }
        return comparison(piles.get(0));
    }

    private int hunt() throws IOException {
        if (tables.chosen() || gate.folder != null || gate.update) {
            throw new IOException("a hunt has no tables and no baseline; its merge takes only --out and --json");
        }
        HuntShard whole = HuntShard.merge(paths);
        HuntOutput results = new HuntOutput(output, Path.of(whole.folder()));
        return results.print(whole.outcome(), results.save(whole.outcome()), streams);
    }

    private int suite(List<ShardMerger> piles) throws IOException {
        if (tables.chosen()) {
            throw new IOException("--csv and --markdown are for shards of 'bench compare'");
        }
        List<ShardPlan> plans = piles.stream().map(ShardMerger::plan).toList();
        SuiteOutput suite = new SuiteOutput(
                streams,
                output,
                gate,
                plans.stream()
                        .flatMap(plan -> plan.cases().stream())
                        .map(ShardPlan.PlannedCase::spec)
                        .toList(),
                plans.stream().flatMap(plan -> plan.invocations().stream()).toList());
        for (ShardMerger pile : piles) {
            for (int i = 0; i < pile.results().size(); i++) {
                // A merge has no scenario to play, so the gate gets no further runs.
                suite.add(
                                pile.results().get(i),
                                pile.recorded().get(i).orElseThrow(),
                                run -> Optional.empty(),
                                (first, last) -> Results.NONE,
                                OptionalInt.of(0))
                        .run();
            }
        }
        return suite.finish(plans.size() > 1 || plans.get(0).suite());
    }

    private int comparison(ShardMerger pile) throws IOException {
        if (gate.folder != null || gate.update) {
            throw new IOException("a comparison has no baseline; --baseline is for shards of 'bench run'");
        }
        List<ScenarioReport> reports = pile.reports();
        List<ComparedCase> contenders = IntStream.range(0, reports.size())
                .mapToObj(i -> ComparePlots.kept(pile.plan().variants().get(i), reports.get(i), i, reports.size()))
                .toList();
        return tables.publish(Comparison.of(contenders), pile.recorded(), output, streams);
    }
}
