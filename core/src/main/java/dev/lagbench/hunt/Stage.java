package dev.lagbench.hunt;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.measure.Results;
import dev.lagbench.measure.Sum;
import dev.lagbench.run.Job;
import dev.lagbench.run.Runner;
import dev.lagbench.run.Scenario;
import dev.lagbench.run.TimelineSettings;
import dev.lagbench.run.Watchdog;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Plain;
import dev.lagbench.settings.Values;
import dev.lagbench.study.Experiment;
import dev.lagbench.study.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A scenario without the hunt's faults: its settings as they will be written, and what they load as. */
record Stage(Map<String, Object> settings, Experiment experiment, Bounds bounds) {
    /** What one play came to. There is no report after a crash. */
    record Played(List<Failure> failures, @Nullable Report report) {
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
                Plain.read(keys, fault.entry(base, bounds), base.rules().tickRate())));
        return new Scenario(
                base.name(),
                base.durationNanos(),
                base.runs(),
                base.seed(),
                base.model(),
                base.netcode(),
                base.rules(),
                base.groups(),
                timeline);
    }

    Map<String, Object> settingsWith(List<Fault> faults) {
        List<Object> timeline = Plain.items(settings.get("timeline"));
        faults.forEach(fault -> timeline.add(fault.entry(scenario(), bounds)));
        return Plain.with(settings, "timeline", timeline);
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
        Report report = Report.of(experiment, results, List.of());
        return new Played(Failure.in(report), report);
    }

    static Results results(Scenario scenario, int runs, int threads) {
        if (threads > 1 && runs > 1) {
            return Runner.playAll(List.of(Job.range(scenario, 1, runs)), threads, nanos -> {})
                    .get(0);
        }
        Runner runner = new Runner(scenario);
        Sum sum = new Sum();
        for (int run = 1; run <= runs; run++) {
            sum.add(run, runner.play(run));
        }
        return sum.results();
    }
}
