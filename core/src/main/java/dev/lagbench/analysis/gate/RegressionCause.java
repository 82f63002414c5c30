package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the cause that grew behind a regression. */
final class RegressionCause {

    private static final double CHANCE = 0.01;
    /** For a metric with no parts of its own, the counters whose parts drive it. */
    private static final Map<String, List<Metric>> DRIVERS = Map.of(
            Metrics.ROLLBACKS.name(), List.of(Metrics.TIMEOUTS, Metrics.REFUSED),
            Metrics.FALSE_ROLLBACKS.name(), List.of(Metrics.TIMEOUTS),
            Metrics.ROLLBACK_DELAY.name(), List.of(Metrics.TIMEOUTS),
            Metrics.ACCEPTED.name(), List.of(Metrics.TIMEOUTS, Metrics.REFUSED, Metrics.DOWNTIME),
            Metrics.INPUTS_MADE.name(), List.of(Metrics.DOWNTIME),
            Metrics.SNAPS.name(), List.of(Metrics.CORRECTIONS),
            Metrics.CORRECTION_SIZE.name(), List.of(Metrics.CORRECTIONS),
            Metrics.ERROR.name(), List.of(Metrics.CORRECTIONS));

    private final Digest before;
    private final Digest after;
    private final @Nullable String group;

    RegressionCause(Digest before, Digest after, @Nullable String group) {
        this.before = before;
        this.after = after;
        this.group = group;
    }

    /** The metric's own part that grew most; or else, beyond chance, a part of what drives it, or the link. */
    Optional<Movement> of(Metric metric) {
        Comparator<Movement> bySize =
                Comparator.comparingDouble(part -> part.difference().change());
        return grown(partsOf(metric))
                .max(bySize)
                .or(() -> grown(DRIVERS.getOrDefault(metric.name(), List.of()).stream()
                                .flatMap(this::partsOf))
                        .filter(RegressionCause::isClear)
                        .max(bySize))
                .or(() -> grown(linkBehind(metric))
                        .filter(RegressionCause::isClear)
                        .max(Comparator.comparingDouble(
                                part -> part.difference().relative())));
    }

    private Stream<GatedStatistic> partsOf(Metric whole) {
        return after.counters().values().stream()
                .map(Digest.Counts::metric)
                .filter(part -> part.addsUp() && part.name().startsWith(whole.name() + "."))
                .filter(part -> whole.meaning().better() != Metric.Better.HIGHER)
                .map(part -> GatedStatistic.usual(part, 0));
    }

    private static Stream<GatedStatistic> linkBehind(Metric metric) {
        return Stream.of(Metrics.UP, Metrics.DOWN).flatMap(way -> {
            if (metric.equals(Metrics.UP.bytes()) || metric.equals(Metrics.DOWN.bytes())) {
                return metric.equals(way.bytes()) ? Stream.of(GatedStatistic.usual(way.packets(), 0)) : Stream.empty();
            }
            boolean otherWay = way.equals(Metrics.UP)
                    ? metric.equals(Metrics.SNAPSHOT_AGE)
                    : metric.name().startsWith("input");
            if (metric.equals(Metrics.APPLIED_TWICE)) {
                return way.equals(Metrics.UP) ? Stream.of(GatedStatistic.usual(way.duplicated(), 0)) : Stream.empty();
            }
            Stream<GatedStatistic> faults =
                    Stream.of(GatedStatistic.usual(way.lost(), 0), new GatedStatistic(way.delay(), Stat.MEAN, 0));
            return faults.filter(fault -> !otherWay && !fault.metric().equals(metric));
        });
    }

    private Stream<Movement> grown(Stream<GatedStatistic> candidates) {
        return candidates
                .flatMap(guard -> guard.between(before, after).map(found -> new Movement(group, guard, found)).stream())
                .filter(part -> part.difference().change() > 0);
    }

    private static boolean isClear(Movement part) {
        return part.difference().pValue() < CHANCE && part.difference().relative() > GatedStatistic.DEFAULT_MARGIN;
    }
}
