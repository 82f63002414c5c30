package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.reports.shards.Shard;
import dev.lagbench.reports.shards.ShardPlan;
import dev.lagbench.reports.shards.ShardWriter;
import dev.lagbench.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --shard}, and what a command does in place of its usual work when given it. */
final class ShardOptions {
    @Option(
            names = "--shard",
            paramLabel = "I/N",
            order = 21,
            converter = Fraction.class,
            description = "Play only share I of N, from 1, and save it for 'bench merge'.")
    @Nullable
    Shard shard;

    /** Reads {@code I/N}. */
    static final class Fraction implements ITypeConverter<Shard> {
        private static final Pattern FORM = Pattern.compile("\\s*([0-9]{1,9})\\s*/\\s*([0-9]{1,9})\\s*");

        @Override
        public Shard convert(String text) {
            Matcher parts = FORM.matcher(text);
            int index = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
            int count = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
            if (index < 1 || index > count || count > Shard.MOST) {
                throw new TypeConversionException("expected I/N, such as 2/8, with I from 1 to N and N at most "
                        + Shard.MOST + ", not '" + text + "'");
            }
            return new Shard(index, count);
        }
    }

    boolean given() {
        return shard != null;
    }

    /** Plays and saves this shard's share of the plan, whose cases these experiments are. It judges nothing. */
    int play(ShardPlan plan, List<Experiment> experiments, int threads, OutputOptions output, Streams streams)
            throws IOException {
        Shard share = Objects.requireNonNull(shard);
        List<Scenario> scenarios =
                experiments.stream().map(Experiment::scenario).toList();
        List<Job> jobs = share.jobs(scenarios);
        RunRecorder replays = new RunRecorder(scenarios, plan.compares());
        Path file;
        try (ShardWriter writer = new ShardWriter(output.folder, plan, share);
                Progress progress = new Progress(
                        streams, jobs.stream().mapToDouble(Job::nanos).sum())) {
            Runner.playEach(
                    jobs,
                    threads,
                    progress::advance,
                    (index, results) -> writer.add(results, replays.of(index, results)));
            file = writer.finish();
        }
        long played = jobs.stream().mapToLong(Job::count).sum();
        long all = scenarios.stream().mapToLong(Scenario::runs).sum();
        return announce(played, "runs", "played " + played + " of " + all + " runs", file, output, streams);
    }

    /** Says what this shard did, and where it is saved. */
    int announce(long played, String unit, String did, Path file, OutputOptions output, Streams streams) {
        Shard share = Objects.requireNonNull(shard);
        if (output.json) {
            Map<String, Object> saved = new LinkedHashMap<>();
            saved.put("shard", share.index());
            saved.put("of", share.count());
            saved.put(unit, played);
            saved.put("file", file.toString());
            streams.out().print(ReportJson.ofPlain(saved));
        } else {
            streams.out()
                    .print("Shard " + share + " " + did + ", and is in "
                            + Terminal.safe(file.toString())
                            + "\nThere is no verdict until 'bench merge' joins every shard.\n");
        }
        return ExitStatus.PASSED;
    }
}
