package dev.lagbench.analysis.stats;

import dev.lagbench.measure.Metric;
import dev.lagbench.results.Catalog;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What {@code METRIC[.STAT]} names. */
public record StatisticName(Metric metric, Stat stat) {
    public static StatisticName parse(String text, Catalog catalog) {
        Optional<Metric> whole = find(text, catalog);
        if (whole.isPresent()) {
            if (whole.get() instanceof Metric.Histogram histogram) {
                throw new BadValue("'" + histogram.name() + "' needs a statistic, as in '" + histogram.name()
                        + ".p95'. Allowed: " + String.join(", ", keysOf(histogram)));
            }
            return new StatisticName(whole.get(), Stat.COUNT);
        }
        String folded = Names.fold(text);
        for (Stat stat : Stat.values()) {
            if (folded.endsWith("." + Names.fold(stat.key()))) {
                int dot = text.lastIndexOf('.', stat == Stat.P99_9 ? text.lastIndexOf('.') - 1 : text.length());
                String name = text.substring(0, dot);
                Metric metric = find(name, catalog).orElseThrow(() -> unknown(name, "." + stat.key(), catalog));
                if (!Stat.of(metric).contains(stat)) {
                    throw new BadValue("'" + metric.name() + "' has no '" + stat.key() + "'. Allowed: "
                            + String.join(", ", keysOf(metric)));
                }
                return new StatisticName(metric, stat);
            }
        }
        throw unknownEnding(text, catalog);
    }

    /** After a known metric, the mistake may be in a statistic or in the name of a part. */
    private static BadValue unknownEnding(String text, Catalog catalog) {
        String folded = Names.fold(text);
        Optional<Metric> parent = catalog.names().stream()
                .filter(name -> folded.startsWith(Names.fold(name) + "."))
                .max(Comparator.comparingInt(String::length))
                .flatMap(catalog::find);
        if (parent.isEmpty()) {
            return unknown(text, "", catalog);
        }
        String prefix = parent.get().name() + ".";
        List<String> known = new ArrayList<>();
        keysOf(parent.get()).forEach(key -> known.add(prefix + key));
        catalog.names().stream().filter(name -> name.startsWith(prefix)).forEach(known::add);
        return new BadValue(Names.unknown("metric", text, known));
    }

    private static BadValue unknown(String name, String ending, Catalog catalog) {
        String hint = Names.nearest(name, catalog.names())
                .map(near -> "; did you mean '" + near + ending + "'?")
                .orElse(".");
        String main = catalog.names().stream()
                .filter(known -> catalog.names().stream().noneMatch(other -> known.startsWith(other + ".")))
                .collect(Collectors.joining(", "));
        return new BadValue("this model has no metric '" + name + "'" + hint + " It has: " + main);
    }

    private static Optional<Metric> find(String name, Catalog catalog) {
        return Names.find(name, catalog.names()).flatMap(catalog::find);
    }

    private static List<String> keysOf(Metric metric) {
        return Stat.of(metric).stream().map(Stat::key).toList();
    }
}
