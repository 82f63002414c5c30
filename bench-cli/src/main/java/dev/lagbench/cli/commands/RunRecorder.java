package dev.lagbench.cli.commands;

import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.ComparePlots;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/** Plays again, and records, the runs that pages show. */
final class RunRecorder {
    private final List<Scenario> cases;
    private final boolean compares;
    private int worstOfFirst;

    RunRecorder(List<Scenario> cases, boolean compares) {
        this.cases = cases;
        this.compares = compares;
    }

    static Story record(Scenario scenario, int run) {
        Explainer explainer = new Explainer(scenario);
        return explainer.record(run, explainer.pageLimits());
    }

    /**
     * Takes each case's results in turn, and records its worst run. In a comparison it records only a few cases, all on
     * the worst run of the first, so that they meet the same presses and stalls. A shard may have no run to record.
     */
    Optional<Story> of(int index, Results results) {
        int worst = results.worst().overall().run();
        if (index == 0) {
            worstOfFirst = worst;
        }
        Scenario scenario = cases.get(index);
        int run = compares ? Math.min(worstOfFirst, scenario.runs()) : worst;
        boolean shown =
                !compares || ComparePlots.casesWithPlaybacks(cases.size()).contains(index);
        return run > 0 && shown ? Optional.of(record(scenario, run)) : Optional.empty();
    }
}
