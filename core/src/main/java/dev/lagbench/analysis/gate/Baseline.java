package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Percentile;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Results;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the gate keeps of one scenario's results.
 *
 * @param groups empty where there is only one, which would repeat the total
 * @param firstRuns the same for the scenario's own {@code runs} alone, where more than those were played
 */
public record Baseline(
        String name,
        Map<String, Object> settings,
        Digest total,
        Map<String, Digest> groups,
        @Nullable Baseline firstRuns) {
    public static Baseline of(ReportSpec spec, Results results) {
        Function<Batches, Digest> digest = batches ->
                kept(Digest.of(new Statistics(batches), spec.repeats(results) ? spec.seed() : null), spec.guards());
        Map<String, Digest> groups = new LinkedHashMap<>();
        if (results.groups().size() > 1) {
            results.groups().forEach((name, batches) -> groups.put(name, digest.apply(batches)));
        }
        return new Baseline(spec.name(), spec.settings(), digest.apply(results.total()), groups, null);
    }

    /** Every metric, since any may be a cause or go missing, but only the percentiles that are watched. */
    private static Digest kept(Digest digest, List<GatedStatistic> guards) {
        Map<String, Digest.Spread> histograms = new LinkedHashMap<>();
        digest.histograms().forEach((name, spread) -> {
            List<Stat> watched = guards.stream()
                    .filter(guard -> guard.metric().name().equals(name))
                    .map(GatedStatistic::stat)
                    .toList();
            Map<Stat, Percentile> percentiles = new EnumMap<>(Stat.class);
            percentiles.putAll(spread.percentiles());
            percentiles.keySet().retainAll(watched);
            histograms.put(name, new Digest.Spread(spread.metric(), spread.counts(), spread.sums(), percentiles));
        });
        return new Digest(
                digest.seed(), digest.runs(), digest.playerMinutes(), digest.counters(), histograms, digest.outdated());
    }

    public int runs() {
        return total.totalRuns();
    }

    Baseline startingWith(Baseline first) {
        return first.runs() == runs() ? this : new Baseline(name, settings, total, groups, first);
    }

    /** The first runs if those met the same chance as the other's, since pairs show more; otherwise all. */
    Baseline matching(Baseline other) {
        return firstRuns != null && firstRuns.total.pairsWith(other.total) ? firstRuns : this;
    }

    /** For everyone where {@code group} is null. */
    Digest of(@Nullable String group) {
        return group == null ? total : Objects.requireNonNull(groups.get(group));
    }
}
