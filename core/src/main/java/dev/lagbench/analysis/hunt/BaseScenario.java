package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.results.Results;
import dev.lagbench.results.ResultsAccumulator;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.watchdog.Watchdog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A scenario without the hunt's faults: its settings as they will be written, and what they load as. */
record BaseScenario(Map<String, Object> settings, Experiment experiment, Bounds bounds) {
    /** What one play came to. There is no report after a crash. */
    record Played(List<Failure> failures, @Nullable ScenarioReport report) {
        boolean passed() {
            return failures.isEmpty();
        }

        Optional<Failure> like(Failure wanted) {
            return failures.stream().filter(wanted::sameAs).findFirst();
        }
    }

    Scenario scenario() {
        return experiment.scenario();
    }

    Scenario with(List<Fault> faults) {
        Scenario base = scenario();
        Block keys = TimelineSettings.block(base.model(), base.rules(), List.of(), base.players());
        List<Values> timeline = new ArrayList<>(base.timeline());
        faults.forEach(fault -> timeline.add(
                PlainSettings.read(keys, fault.entry(base, bounds), base.rules().tickRate())));
        return base.withTimeline(timeline);
    }

    Map<String, Object> settingsWith(List<Fault> faults) {
        List<Object> timeline = PlainSettings.items(settings.get("timeline"));
        faults.forEach(fault -> timeline.add(fault.entry(scenario(), bounds)));
        return PlainSettings.with(settings, "timeline", timeline);
    }

    /** Plays the first {@code runs} runs. A crash of a user's code is a failure like any other. */
    Played play(List<Fault> faults, int runs, int threads) {
        Scenario faulty = with(faults);
        String note = faults.stream()
                .map(fault -> fault.describe(faulty.players()))
                .collect(Collectors.joining("; ", "The hunt had added: ", ""));
        Results results;
        try {
            results = Watchdog.noting(note, () -> results(faulty, runs, threads));
        } catch (CodeFailure crash) {
            return new Played(List.of(Failure.of(crash)), null);
        } catch (RuntimeException own) {
            if (own.getStackTrace().length == 0) {
                // A hot JVM leaves out the stack, and with it whose code threw.
                return new Played(List.of(Failure.of(own)), null);
            }
            throw new IllegalStateException(note, own);
        }
        ScenarioReport report = ScenarioReport.of(experiment, results, List.of());
        return new Played(Failure.in(report), report);
    }

    static Results results(Scenario scenario, int runs, int threads) {
        if (threads > 1 && runs > 1) {
            return Runner.playAll(List.of(Job.range(scenario, 1, runs)), threads, nanos -> {})
                    .get(0);
        }
        Runner runner = new Runner(scenario);
        ResultsAccumulator sum = new ResultsAccumulator();
        for (int run = 1; run <= runs; run++) {
            sum.add(run, runner.play(run));
        }
        return sum.results();
    }
}
