package dev.lagbench.reports;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judge;
import dev.lagbench.analysis.expect.Operator;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.gate.Baseline;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.explain.story.Story;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.reports.store.ResultsFolder;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Violation;
import dev.lagbench.results.WorstRun;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reports whose every number is plain arithmetic. */
public final class Examples {
    static final Catalog CATALOG = new Catalog(Stream.of(
                    List.of(
                            Metrics.PLAY_TIME,
                            Metrics.DOWNTIME,
                            Metrics.COMMANDS,
                            Metrics.REFUSED,
                            Metrics.refused("cooldown"),
                            Metrics.TIMEOUTS,
                            TimeoutCause.REQUEST_LOST.counter(),
                            TimeoutCause.ACK_LOST.counter(),
                            TimeoutCause.LOCKED.counter(),
                            Metrics.ROLLBACKS,
                            Metrics.FALSE_ROLLBACKS,
                            Metrics.CORRECTIONS,
                            Metrics.SNAPS,
                            Metrics.CONFIRM_TIME,
                            Metrics.ERROR),
                    Metrics.UP.all(),
                    Metrics.DOWN.all())
            .<Metric>flatMap(List::stream)
            .toList());

    private Examples() {}

    /** Each run is one player-minute with 100 presses: 2 are refused, and 8 or 12 time out after 2s. */
    /** Writes a report with a recording of nothing. */
    public static Path write(Path out, ScenarioReport report) throws IOException {
        Story story = new Story(1, List.of("all"), false, 1, 1, List.of(), 0, List.of(), List.of(), List.of(), null);
        return ResultsFolder.write(out, report, Summary.of(ungated(report), story), Map.of());
    }

    public static Baseline baseline(String name, int runs) {
        ScenarioReport report = report(name, runs);
        return new Baseline(name, report.settings(), report.digest(), Map.of(), null);
    }

    public static Suite.ScenarioResult ungated(ScenarioReport report) {
        return new Suite.ScenarioResult(
                report, Optional.empty(), false, new Invocation(report.name(), false, List.of(), List.of()));
    }

    static Batches runs(int runs) {
        return IntStream.rangeClosed(1, runs)
                .mapToObj(Examples::run)
                .reduce(Batches::plusRuns)
                .orElseThrow();
    }

    private static Batches run(int run) {
        Meter meter = new Meter();
        int timeouts = run % 2 == 0 ? 8 : 12;
        meter.of(Metrics.COMMANDS).add(100);
        meter.of(Metrics.REFUSED).add(2);
        meter.of(Metrics.refused("cooldown")).add(2);
        meter.of(Metrics.TIMEOUTS).add(timeouts);
        meter.of(TimeoutCause.REQUEST_LOST.counter()).add(3);
        meter.of(TimeoutCause.ACK_LOST.counter()).add(timeouts - 3);
        meter.of(Metrics.ROLLBACKS).add(timeouts + 2);
        meter.of(Metrics.FALSE_ROLLBACKS).add(timeouts - 3);
        for (int press = 1; press <= 100; press++) {
            meter.of(Metrics.CONFIRM_TIME).addNanos((press > 100 - timeouts ? 2000 : 100 + press) * Nanos.MILLI);
        }
        for (Metrics.Traffic way : List.of(Metrics.UP, Metrics.DOWN)) {
            meter.of(way.packets()).add(100);
            meter.of(way.lost()).add(5);
            meter.of(way.delay()).addNanos(75 * Nanos.MILLI);
        }
        return Batches.of(run, meter.toTally(CATALOG, 60_000));
    }

    public static ScenarioReport report(String name, int runs, String... expect) {
        Statistics statistics = new Statistics(runs(runs));
        return new ScenarioReport(
                name,
                Nanos.MINUTE,
                1,
                true,
                Map.of("name", name),
                statistics,
                List.of(new ScenarioReport.Group("phone", 1, "delay 75ms, loss 5%", "delay 75ms, loss 5%", statistics)),
                Stream.of(expect)
                        .map(line -> Judge.judge(Expectation.parse(line, null, CATALOG, 60), statistics))
                        .toList(),
                List.of(),
                List.of(),
                WorstRun.NONE);
    }

    /** Two groups, a warning and a violation, with this text wherever a user's can be. */
    public static ScenarioReport troubled(String text) {
        Statistics each = new Statistics(runs(2));
        Expectation line = new Expectation(text, text, Metrics.TIMEOUTS, Stat.COUNT, Operator.BELOW, 99);
        return new ScenarioReport(
                text,
                Nanos.MINUTE,
                1,
                true,
                Map.of("name", text),
                new Statistics(runs(2).plusPlayers(runs(2))),
                List.of(
                        new ScenarioReport.Group(text, 1, text, text, each),
                        new ScenarioReport.Group("desk", 1, "none", "none", each)),
                List.of(Judge.judge(line, each)),
                List.of(text),
                List.of(new Violation(text, 7, 2, 12_400 * Nanos.MILLI, text)),
                WorstRun.NONE);
    }
}
