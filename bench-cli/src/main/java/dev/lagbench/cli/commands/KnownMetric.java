package dev.lagbench.cli.commands;

import dev.lagbench.game.GameType;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.results.Catalog;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A metric that some built-in game can produce, and the models under which it does. */
public record KnownMetric(Metric metric, Set<String> models) {
    /** Counters, then histograms, each in the order of their names. */
    public static List<KnownMetric> all() {
        Map<String, KnownMetric> known = new HashMap<>();
        for (NetcodeType model : Registry.MODELS) {
            for (GameType game : Registry.GAMES) {
                Catalog catalog = Scenario.catalog(model, Registry.defaultRules(game));
                for (String name : catalog.names()) {
                    known.computeIfAbsent(
                                    name,
                                    unseen -> new KnownMetric(catalog.find(name).orElseThrow(), new LinkedHashSet<>()))
                            .models()
                            .add(model.name());
                }
            }
        }
        return known.values().stream()
                .sorted(Comparator.comparing((KnownMetric each) -> each.metric() instanceof Metric.Histogram)
                        .thenComparing(each -> each.metric().name()))
                .toList();
    }

    String description() {
        String unit = metric instanceof Metric.Histogram histogram
                ? " Histogram, in " + histogram.unit().symbol() + "."
                : "";
        String only = models.size() == Registry.MODELS.size() ? "" : " Only under " + String.join(", ", models) + ".";
        return metric.help() + unit + only;
    }
}
