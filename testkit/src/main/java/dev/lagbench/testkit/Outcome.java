package dev.lagbench.testkit;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.StatisticName;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.Summary;
import dev.lagbench.reports.text.TerminalRenderer;
import dev.lagbench.results.Results;
import dev.lagbench.results.WorstRun;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.BadValue;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the runs of a scenario measured. */
public final class Outcome {
    private final Setup setup;
    private final Experiment experiment;
    private final Results results;
    private final ScenarioReport report;

    Outcome(Setup setup, Experiment experiment, Results results) {
        this.setup = setup;
        this.experiment = experiment;
        this.results = results;
        this.report = ReportSpec.of(experiment).report(results);
    }

    public ScenarioReport report() {
        return report;
    }

    /**
     * A figure over all players and runs, named as in {@code expect}: {@code timeouts.rate} or {@code confirm_time.p95}.
     * A rate is a fraction of one, and a histogram is in its own unit. It throws where nothing was measured.
     */
    public double value(String metric) {
        StatisticName subject = subject(metric);
        return report.total()
                .value(subject.metric(), subject.stat())
                .orElseThrow(() -> new AssertionError("nothing was measured for " + metric + "\n\n" + this));
    }

    StatisticName subject(String metric) {
        return understood(
                () -> StatisticName.parse(metric, experiment.scenario().catalog()));
    }

    /** The same results, judged by these lines in place of the scenario's. */
    Outcome judgedBy(String... rules) {
        Scenario scenario = experiment.scenario();
        List<Expectation> lines = Arrays.stream(rules)
                .map(rule -> understood(() -> Expectation.parse(
                        rule, null, scenario.catalog(), scenario.rules().tickRate())))
                .toList();
        return new Outcome(
                setup,
                new Experiment(scenario, experiment.settings(), lines, experiment.guards(), experiment.code()),
                results);
    }

    private static <T> T understood(Supplier<T> parse) {
        try {
            return parse.get();
        } catch (BadValue bad) {
            throw new IllegalArgumentException(bad.getMessage(), bad);
        }
    }

    /** The summary, why things went wrong in the run that shows the failure best, and how to repeat that run. */
    String explain() {
        return explain(report.expectations().stream()
                .filter(judgement -> !judgement.passed())
                .map(Judgement::expectation)
                .map(Expectation::metric)
                .findFirst());
    }

    String explain(Optional<Metric> about) {
        WorstRun worst = results.worst();
        int run = about.filter(metric -> !worst.broken())
                .flatMap(metric -> worst.of(metric.name()))
                .orElse(worst.overall())
                .run();
        return this + "\n" + Retelling.of(experiment.scenario(), run) + "\n" + setup.repeat(run);
    }

    /** The summary that {@code bench run} prints. */
    @Override
    public String toString() {
        return TerminalRenderer.of(Summary.of(report), false);
    }
}
