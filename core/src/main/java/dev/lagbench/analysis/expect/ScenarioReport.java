package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.results.Results;
import dev.lagbench.results.Violation;
import dev.lagbench.results.WorstRun;
import java.util.List;
import java.util.Map;

/**
 * All that the outputs show of one scenario.
 *
 * @param settings every setting with defaults filled in, as maps, lists, text, numbers and flags
 * @param total every player together
 */
public record ScenarioReport(
        String name,
        long durationNanos,
        long seed,
        boolean repeatable,
        Map<String, Object> settings,
        Statistics total,
        List<Group> groups,
        List<Judgement> expectations,
        List<String> warnings,
        List<Violation> violations,
        WorstRun worst) {

    /**
     * One group of players.
     *
     * @param upAsSet the link from client to server in a few words, such as "delay 75ms, loss 2%"
     */
    public record Group(String name, int players, String upAsSet, String downAsSet, Statistics statistics) {}

    /** Judges what the experiment's runs measured. */
    public static ScenarioReport of(Experiment experiment, Results results, List<String> warnings) {
        return ReportSpec.of(experiment, results.runs()).report(results, warnings);
    }

    /** Whether every expectation and invariant held. */
    public boolean passed() {
        return violations.isEmpty() && expectations.stream().allMatch(Judgement::passed);
    }

    public int runs() {
        return total.pooled().runs();
    }

    /** What it takes to compare these results with others. */
    public Digest digest() {
        return Digest.of(total, repeatable ? seed : null);
    }
}
