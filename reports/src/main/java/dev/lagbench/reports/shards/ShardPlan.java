package dev.lagbench.reports.shards;

import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.reports.Invocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The whole of the work that some shards share. Each carries it, and they merge only if it is the same in all.
 *
 * @param suite whether a folder or several scenarios were named, so that {@code --json} prints an array
 * @param invocations one for each case of a run; none for a comparison
 * @param variants one for each case of a comparison; none for a run
 */
public record ShardPlan(List<PlannedCase> cases, boolean suite, List<Invocation> invocations, List<Variant> variants) {
    /**
     * One scenario to play.
     *
     * @param recordings a checksum of each that it plays, since its settings give only their names
     * @param code the same for the source files of its own game and netcode
     */
    public record PlannedCase(ReportSpec spec, List<String> recordings, List<Integer> code) {
        public static PlannedCase of(Experiment experiment) {
            return new PlannedCase(
                    ReportSpec.of(experiment),
                    experiment.scenario().recordings(),
                    experiment.code().stream().map(PlannedCase::checksum).toList());
        }

        /** By lines, since checkouts differ in their line ends. */
        private static int checksum(Path source) {
            try {
                return Files.readAllLines(source, StandardCharsets.ISO_8859_1).hashCode();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    public static ShardPlan ofRun(List<Experiment> experiments, List<Invocation> invocations, boolean suite) {
        return new ShardPlan(experiments.stream().map(PlannedCase::of).toList(), suite, invocations, List.of());
    }

    public static ShardPlan ofComparison(List<Experiment> experiments, List<Variant> variants) {
        return new ShardPlan(experiments.stream().map(PlannedCase::of).toList(), false, List.of(), variants);
    }

    public boolean compares() {
        return !variants.isEmpty();
    }

    /** The scenarios' names, each once. */
    List<String> names() {
        return cases.stream().map(each -> each.spec().name()).distinct().toList();
    }

    /** The work in a few words, for messages. */
    String title() {
        List<String> names = names();
        return "'" + names.get(0) + "'" + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "");
    }
}
