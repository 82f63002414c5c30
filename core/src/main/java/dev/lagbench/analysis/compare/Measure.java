package dev.lagbench.analysis.compare;

import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Catalog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** One statistic of one metric, which cases are compared on. */
public record Measure(Metric metric, Stat stat) {
    /** The metrics that are watched in any of these results, with each gain followed by its cost. */
    public static List<Measure> watchedIn(Stream<Catalog> catalogs) {
        Map<String, Measure> all = new LinkedHashMap<>();
        catalogs.flatMap(catalog -> catalog.all().stream())
                .filter(metric -> metric.meaning().watched())
                .forEach(metric -> all.putIfAbsent(metric.name(), new Measure(metric, Stat.usual(metric))));
        List<Measure> ordered = new ArrayList<>();
        for (Measure measure : all.values()) {
            String gain = measure.metric.meaning().paysFor();
            if (gain == null || !all.containsKey(gain)) {
                ordered.add(measure);
                all.values().stream().filter(measure::costs).forEach(ordered::add);
            }
        }
        return ordered;
    }

    /** As {@code expect} writes it. */
    public String name() {
        return metric.name() + "." + stat.key();
    }

    /** Whether less of this is paid for with more of the other. */
    public boolean costs(Measure other) {
        return metric.name().equals(other.metric.meaning().paysFor()) && isUsual() && other.isUsual();
    }

    private boolean isUsual() {
        return stat == Stat.usual(metric);
    }

    /** Whether the case's model has this metric at all. */
    public boolean appliesTo(ComparedCase contender) {
        return contender.digest().has(metric.name());
    }

    public OptionalDouble of(ComparedCase contender) {
        return contender.digest().value(metric.name(), stat);
    }
}
