package dev.lagbench.reports;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.study.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Brings results that an earlier Lagbench saved up to the present way of counting, or marks what cannot be. */
final class DigestMigration {
    /** Rises when a metric is counted differently. Results that name none have the first. */
    static final int ACCOUNTING = 2;

    private DigestMigration() {}

    static Digest toPresent(Digest saved, int accounting) {
        if (accounting >= ACCOUNTING) {
            return saved;
        }
        // The first accounting took a timeout for a confirmation.
        Set<String> outdated =
                saved.count(Metrics.TIMEOUTS.name()) > 0 ? Set.of(Metrics.CONFIRM_TIME.name()) : Set.of();
        return new Digest(
                saved.seed(), saved.runs(), saved.playerMinutes(), withInputsMade(saved), saved.histograms(), outdated);
    }

    /** The first accounting took lost and late inputs as a share of all ticks, even those on which none was made. */
    private static Map<String, Digest.Counts> withInputsMade(Digest saved) {
        Map<String, Digest.Counts> counters = new LinkedHashMap<>(saved.counters());
        Digest.Counts inputs = counters.get(Metrics.INPUTS.name());
        Digest.Counts unmade = counters.get(Metrics.HISTORY_FULL.name());
        if (inputs != null) {
            List<Long> made = IntStream.range(0, inputs.each().size())
                    .mapToObj(batch -> Math.max(
                            0,
                            inputs.each().get(batch)
                                    - (unmade == null ? 0 : unmade.each().get(batch))))
                    .toList();
            counters.put(Metrics.INPUTS_MADE.name(), new Digest.Counts(Metrics.INPUTS_MADE, made));
            for (Metric.Counter share : List.of(Metrics.INPUTS_LOST, Metrics.INPUTS_LATE)) {
                counters.computeIfPresent(share.name(), (name, counts) -> new Digest.Counts(share, counts.each()));
            }
        }
        return counters;
    }
}
