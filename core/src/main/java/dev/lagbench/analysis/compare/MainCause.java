package dev.lagbench.analysis.compare;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The largest traced cause behind a line of {@code expect}.
 *
 * @param share of all the causes that were weighed
 */
public record MainCause(String metric, double share) {
    /** The timeouts after which the server may still have run the command. */
    private static final List<Metric.Counter> AFTER_APPLYING = Stream.of(
                    TimeoutCause.ACK_LOST, TimeoutCause.ACK_LATE, TimeoutCause.REQUEST_LATE)
            .map(TimeoutCause::counter)
            .toList();

    /** Empty where the line asks for more of something, or its metric has no causes. */
    public static Optional<MainCause> of(Expectation line, ScenarioReport report) {
        if (line.operator().holds(Double.MAX_VALUE, line.limit())) {
            return Optional.empty();
        }
        Statistics statistics = report.groups().stream()
                .filter(group -> group.name().equals(line.group()))
                .map(ScenarioReport.Group::statistics)
                .findFirst()
                .orElse(report.total());
        return of(line.metric(), statistics);
    }

    /** Empty where the metric has no causes, or none of them happened. */
    public static Optional<MainCause> of(Metric metric, Statistics statistics) {
        List<Metric.Counter> causes = causes(metric, statistics);
        long all = causes.stream().mapToLong(statistics::count).sum();
        return causes.stream()
                .filter(cause -> all > 0)
                .max(Comparator.comparingLong(statistics::count))
                .map(cause -> new MainCause(cause.name(), (double) statistics.count(cause) / (double) all));
    }

    private static List<Metric.Counter> causes(Metric metric, Statistics statistics) {
        return switch (metric.name()) {
            case "rollbacks.false" -> AFTER_APPLYING;
            case "rollbacks" -> parts(statistics, Metrics.TIMEOUTS, Metrics.REFUSED);
            case "commands.timed_out" -> parts(statistics, Metrics.TIMEOUTS);
            case "rollbacks.unfair" -> parts(statistics, Metrics.REFUSED);
            case "correction_size", "replay_depth" -> parts(statistics, Metrics.CORRECTIONS);
            default -> parts(statistics, metric);
        };
    }

    private static List<Metric.Counter> parts(Statistics statistics, Metric... wholes) {
        return statistics.pooled().catalog().counters().stream()
                .filter(part -> part.addsUp()
                        && Stream.of(wholes).anyMatch(whole -> part.name().startsWith(whole.name() + ".")))
                .toList();
    }
}
