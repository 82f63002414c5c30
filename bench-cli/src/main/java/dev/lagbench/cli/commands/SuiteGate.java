package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.gate.Baseline;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.cli.options.GateOptions;
import dev.lagbench.reports.Invocation;
import dev.lagbench.reports.Suite;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.store.BaselineFile;
import dev.lagbench.reports.store.BaselineFolder;
import dev.lagbench.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a suite its verdict. It reads the baseline when it is made, so that a bad one stops the command before any run. */
final class SuiteGate {
    private final List<ReportSpec> outlines;
    private final List<Invocation> invocations;
    private final @Nullable Path folder;
    private final boolean update;
    private final List<String> names;
    private final Map<String, BaselineFile> saved;

    SuiteGate(GateOptions options, List<ReportSpec> outlines, List<Invocation> invocations) throws IOException {
        this.outlines = outlines;
        this.invocations = invocations;
        folder = options.folder;
        update = options.update;
        names = outlines.stream().map(ReportSpec::name).toList();
        if (folder == null && update) {
            throw new IOException("--update-baseline needs --baseline DIR, the folder to write to");
        }
        saved = folder == null ? Map.of() : new BaselineFolder(folder).read(names);
        if (folder != null) {
            check(folder);
        }
    }

    private void check(Path baseline) throws IOException {
        if (update) {
            new BaselineFolder(baseline).checkWritable();
        }
        if (!update && names.stream().map(BaselineFolder::fileOf).noneMatch(saved::containsKey)) {
            throw new IOException((Files.exists(baseline)
                            ? "the baseline " + baseline + " has none of these scenarios"
                            : "there is no baseline at " + baseline)
                    + "; check the path, or write it with --update-baseline");
        }
    }

    /** Takes the results of the scenario's own runs. The gate may play more. */
    Suite.ScenarioResult judge(int index, Results results, Gate.Player more, OptionalInt maxRuns) {
        ReportSpec spec = outlines.get(index);
        Optional<Baseline> before = Optional.ofNullable(saved.get(BaselineFolder.fileOf(spec.name())))
                .map(BaselineFile::baseline);
        Optional<Gate.Outcome> found = Optional.empty();
        if (folder != null && (update || before.isPresent() || !spec.guards().isEmpty())) {
            Gate gate = new Gate(spec, results, more, outlines.size(), maxRuns);
            found = Optional.of(update ? gate.update(before) : gate.check(before));
        }
        return new Suite.ScenarioResult(spec.report(results), found, update, invocations.get(index));
    }

    /** Takes every case, in order, and updates the baseline if that was asked. */
    Suite finish(List<Suite.ScenarioResult> cases) throws IOException {
        if (folder == null) {
            return new Suite(cases, List.of(), Suite.Gating.NONE);
        }
        Map<String, String> vanished = vanished(folder);
        List<Gate.Outcome> found =
                cases.stream().flatMap(one -> one.gate().stream()).toList();
        // Numbers from a run that broke an invariant are not to be trusted, so they never become the baseline.
        boolean writes =
                update && found.stream().allMatch(each -> each.violations().isEmpty());
        if (writes) {
            write(folder, found.stream().map(Gate.Outcome::baseline).toList(), vanished.keySet());
        }
        return new Suite(cases, List.copyOf(vanished.values()), writes ? Suite.Gating.UPDATED : Suite.Gating.CHECKED);
    }

    /** What became of an update, as a line to print; empty where none was asked for. */
    String note(Suite suite) {
        if (!update) {
            return "";
        }
        return "The baseline in " + Terminal.safe(String.valueOf(folder))
                + (suite.gating() == Suite.Gating.UPDATED
                        ? " is updated\n"
                        : " is not updated, since an invariant broke\n");
    }

    private void write(Path baseline, List<Baseline> now, Set<String> vanished) throws IOException {
        BaselineFolder files = new BaselineFolder(baseline);
        for (int i = 0; i < now.size(); i++) {
            Path file = Path.of(invocations.get(i).scenario());
            String source = invocations.get(i).isFile()
                    ? whole(baseline).relativize(whole(file)).toString().replace('\\', '/')
                    : "";
            files.put(new BaselineFile(now.get(i), source), outlines.get(i).guards());
        }
        vanished.forEach(files::remove);
        files.commit();
    }

    /** The names, by file, of the baselines that the folders which were run no longer account for. */
    private Map<String, String> vanished(Path baseline) {
        List<Path> folders = invocations.stream()
                .flatMap(each -> each.folders().stream())
                .distinct()
                .map(Path::of)
                .map(SuiteGate::whole)
                .toList();
        Set<String> played = names.stream().map(BaselineFolder::fileOf).collect(Collectors.toSet());
        Map<String, String> vanished = new TreeMap<>();
        saved.forEach((file, old) -> {
            if (!folders.isEmpty() && !played.contains(file) && !livesElsewhere(old.source(), baseline, folders)) {
                vanished.put(file, old.baseline().name());
            }
        });
        return vanished;
    }

    /** Running a part of a suite must not condemn the rest. */
    private static boolean livesElsewhere(String source, Path baseline, List<Path> folders) {
        try {
            Path file = whole(baseline.resolve(source));
            return source.isEmpty()
                    || (Files.isRegularFile(file) && folders.stream().noneMatch(file::startsWith));
        } catch (InvalidPathException noSuchFile) {
            return false;
        }
    }

    private static Path whole(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
