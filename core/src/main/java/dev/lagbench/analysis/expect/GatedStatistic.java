package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.StatisticName;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Catalog;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A statistic that the gate watches.
 *
 * @param margin the change that is let through even when it is beyond chance, as a share of the baseline; infinite for off
 */
public record GatedStatistic(Metric metric, Stat stat, double margin) {
    public static final double DEFAULT_MARGIN = 0.05;

    /** Reads {@code METRIC[.STAT]}, or throws {@link BadValue} with what to write instead. */
    public static List<GatedStatistic> parse(String text, double margin, Catalog catalog) {
        Optional<Metric> whole = Names.find(text, catalog.names()).flatMap(catalog::find);
        if (whole.isPresent()) {
            return allUsual(whole.get(), margin).toList();
        }
        StatisticName subject = StatisticName.parse(text, catalog);
        Stat stat = subject.stat();
        if (stat == Stat.COUNT && subject.metric() instanceof Metric.Counter) {
            return List.of(new GatedStatistic(subject.metric(), Stat.PER_RUN, margin));
        }
        if (Set.of(Stat.COUNT, Stat.MIN, Stat.MAX, Stat.SD).contains(stat)) {
            throw new BadValue("'" + stat.key() + "' cannot be gated; use the mean or a percentile, as in '"
                    + subject.metric().name() + ".p99'");
        }
        return List.of(new GatedStatistic(subject.metric(), stat, margin));
    }

    /** The default guards at one margin, with others laid over them in order, less those that are off. */
    public static List<GatedStatistic> resolve(Catalog catalog, double margin, List<GatedStatistic> chosen) {
        Map<String, GatedStatistic> guards = new LinkedHashMap<>();
        Stream<GatedStatistic> defaults = catalog.all().stream()
                .filter(metric -> metric.meaning().watched())
                .flatMap(metric -> allUsual(metric, margin));
        Stream.concat(defaults, chosen.stream())
                .forEach(guard ->
                        guards.put(guard.metric instanceof Metric.Counter ? guard.metric.name() : guard.name(), guard));
        return guards.values().stream()
                .filter(guard -> Double.isFinite(guard.margin))
                .toList();
    }

    public static GatedStatistic usual(Metric metric, double margin) {
        return new GatedStatistic(metric, Stat.usual(metric), margin);
    }

    /** A histogram that goes by its mean has its long tail watched too. */
    private static Stream<GatedStatistic> allUsual(Metric metric, double margin) {
        boolean tail = metric.meaning().byMean() && metric.meaning().better() != Metric.Better.HIGHER;
        return tail
                ? Stream.of(usual(metric, margin), new GatedStatistic(metric, Stat.P95, margin))
                : Stream.of(usual(metric, margin));
    }

    /** Whether a clear change of this sign fails the gate. A detail of the bench's own is here only if a scenario named it. */
    public boolean forbids(double change) {
        return switch (metric.meaning().better()) {
            case LOWER -> change > 0;
            case HIGHER -> change < 0;
            case UNDECLARED -> change != 0;
            case NEITHER -> change != 0 && !metric.meaning().own();
        };
    }

    /** As in {@code timeouts.rate}. */
    public String name() {
        return metric.name() + "." + stat.key();
    }

    public Optional<Difference> between(Digest before, Digest after) {
        return Difference.between(before, after, metric.name(), stat);
    }
}
