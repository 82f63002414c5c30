package dev.lagbench.results;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The metrics that one scenario can produce, in the order that reports show them. */
public final class Catalog {
    private final List<Metric.Counter> counters = new ArrayList<>();
    private final List<Metric.Histogram> histograms = new ArrayList<>();
    private final Map<String, Metric> byName = new LinkedHashMap<>();
    private final Map<String, Integer> indexes = new HashMap<>();

    /** A metric that is listed twice stands where it came first. */
    public Catalog(List<? extends Metric> metrics) {
        for (Metric metric : metrics) {
            if (byName.putIfAbsent(metric.name(), metric) != null) {
                continue;
            }
            if (metric instanceof Metric.Counter counter) {
                indexes.put(metric.name(), counters.size());
                counters.add(counter);
            } else {
                indexes.put(metric.name(), histograms.size());
                histograms.add((Metric.Histogram) metric);
            }
        }
    }

    public List<Metric.Counter> counters() {
        return Collections.unmodifiableList(counters);
    }

    public List<Metric.Histogram> histograms() {
        return Collections.unmodifiableList(histograms);
    }

    public List<Metric> all() {
        return List.copyOf(byName.values());
    }

    /** The counters of what went wrong, less those that stand under another. The broadest come first. */
    public List<Metric.Counter> faults() {
        List<Metric.Counter> all = counters.stream()
                .filter(counter -> counter.meaning().role() == Meaning.Role.FAULT)
                .toList();
        return all.stream()
                .filter(fault -> all.stream().noneMatch(whole -> fault.name().startsWith(whole.name() + ".")))
                .sorted(Comparator.comparing(fault -> fault.name().contains(".")))
                .toList();
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    public Optional<Metric> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public boolean has(Metric metric) {
        return byName.containsKey(metric.name());
    }

    /** The place of a metric among the counters or among the histograms. */
    int indexOf(String name) {
        Integer index = indexes.get(name);
        if (index == null) {
            throw new IllegalArgumentException("this netcode does not declare the metric '" + name + "'");
        }
        return index;
    }
}
