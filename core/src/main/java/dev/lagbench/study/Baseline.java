package dev.lagbench.study;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the gate keeps of one scenario's results.
 *
 * @param groups empty where there is only one, which would repeat the total
 */
public record Baseline(String name, Map<String, Object> settings, Digest total, Map<String, Digest> groups) {
    public static Baseline of(Report report, List<Guard> guards) {
        Map<String, Digest> groups = new LinkedHashMap<>();
        if (report.groups().size() > 1) {
            report.groups()
                    .forEach(group ->
                            groups.put(group.name(), kept(Digest.of(group.statistics(), report.seed()), guards)));
        }
        return new Baseline(report.name(), report.settings(), kept(report.digest(), guards), groups);
    }

    /** Every counter, since any may be a cause, but of the histograms only what is watched and the link's delays. */
    private static Digest kept(Digest digest, List<Guard> guards) {
        Map<String, Digest.Spread> histograms = new LinkedHashMap<>();
        digest.histograms().forEach((name, spread) -> {
            List<Stat> watched = guards.stream()
                    .filter(guard -> guard.metric().name().equals(name))
                    .map(Guard::stat)
                    .toList();
            if (!watched.isEmpty() || Blame.DELAYS.contains(spread.metric())) {
                Map<Stat, Percentile> percentiles = new EnumMap<>(Stat.class);
                percentiles.putAll(spread.percentiles());
                percentiles.keySet().retainAll(watched);
                histograms.put(name, new Digest.Spread(spread.metric(), spread.counts(), spread.sums(), percentiles));
            }
        });
        return new Digest(digest.seed(), digest.runs(), digest.playerMinutes(), digest.counters(), histograms);
    }
}
