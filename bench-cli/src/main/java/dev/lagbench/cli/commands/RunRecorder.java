package dev.lagbench.cli.commands;

import dev.lagbench.exec.Runner;
import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.ComparePlots;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plays again, and records, the runs that pages show. */
final class RunRecorder {
    private final List<Scenario> cases;
    private final boolean compares;
    private final Map<Scenario, Story> recordedInPlay = Collections.synchronizedMap(new IdentityHashMap<>());
    private int worstOfFirst;

    RunRecorder(List<Scenario> cases, boolean compares) {
        this.cases = cases;
        this.compares = compares;
    }

    /** An only run is the worst one. Where the page shows all of it, it is recorded as it plays, and so plays once. */
    Runner runner(Scenario scenario) {
        Explainer explainer = new Explainer(scenario);
        if (scenario.runs() > 1 || !explainer.recordsAll(explainer.pageLimits())) {
            return new Runner(scenario);
        }
        return new Runner(
                scenario,
                (run, progress) -> explainer.playRecorded(
                        run, explainer.pageLimits(), progress, story -> recordedInPlay.put(scenario, story)));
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
        return Optional.ofNullable(recordedInPlay.remove(scenario))
                .or(() -> run > 0 && shown ? Optional.of(record(scenario, run)) : Optional.empty());
    }
}
