package dev.lagbench.results;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What some runs of one scenario measured. Results add up to the same thing in any order.
 *
 * @param groups by name, in the scenario's order
 * @param violations the earliest few, by run
 * @param touched the faults that met a packet in any run, such as "loss" or "timeline.2"
 */
public record Results(Map<String, Batches> groups, List<Violation> violations, Set<String> touched, WorstRun worst) {
    /** More would only repeat the same faults. */
    public static final int MOST_VIOLATIONS = 100;

    /** The results of no runs, which have no {@link #total}. */
    public static final Results NONE = new Results(Map.of(), List.of(), Set.of(), WorstRun.NONE);

    /** One run, numbered from 1, with the totals of each group. */
    public static Results ofRun(int run, Map<String, Tally> tallies, List<Violation> violations, Set<String> touched) {
        Map<String, Batches> groups = new LinkedHashMap<>();
        tallies.forEach((name, tally) -> groups.put(name, Batches.of(run, tally)));
        Tally everyone = tallies.values().stream().reduce(Tally::plusPlayers).orElseThrow();
        return new Results(groups, violations, touched, WorstRun.of(run, everyone, !violations.isEmpty()));
    }

    public Results plus(Results other) {
        if (groups.isEmpty() || other.groups.isEmpty()) {
            return groups.isEmpty() ? other : this;
        }
        Map<String, Batches> merged = new LinkedHashMap<>(groups);
        other.groups.forEach((name, batches) -> merged.merge(name, batches, Batches::plusRuns));
        List<Violation> earliest = Stream.concat(violations.stream(), other.violations.stream())
                .sorted(Comparator.comparingInt(Violation::run))
                .limit(MOST_VIOLATIONS)
                .toList();
        Set<String> either = new TreeSet<>(touched);
        either.addAll(other.touched);
        return new Results(merged, earliest, either, worst.plus(other.worst));
    }

    public Results touching(Set<String> more) {
        Set<String> all = new TreeSet<>(touched);
        all.addAll(more);
        return new Results(groups, violations, all, worst);
    }

    public int runs() {
        return groups.values().stream().findFirst().map(Batches::runs).orElse(0);
    }

    /** Every player together. This adds the groups up, so keep the result. */
    public Batches total() {
        return groups.values().stream().reduce(Batches::plusPlayers).orElseThrow();
    }
}
