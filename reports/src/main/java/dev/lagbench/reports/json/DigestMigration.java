package dev.lagbench.reports.json;

import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Brings results that an earlier Lagbench saved up to the present way of counting, or marks what cannot be. */
final class DigestMigration {
    /** Rises when a metric is counted differently. Results that name none have the first. */
    static final int ACCOUNTING = 3;

    private DigestMigration() {}

    /** {@code scenario} is the one that the results were saved with. */
    static Digest toPresent(Digest saved, int accounting, JsonNode scenario) {
        Set<String> outdated = new HashSet<>();
        if (accounting < 2 && saved.count(Metrics.TIMEOUTS.name()) > 0) {
            // A timeout was taken for a confirmation.
            outdated.add(Metrics.CONFIRM_TIME.name());
        }
        String model = scenario.at("/netcode/model").asString("");
        int players = scenario.path("players")
                .valueStream()
                .mapToInt(group -> group.path("count").asInt(1))
                .sum();
        if (accounting < 3 && model.equals("peer")) {
            // Each input that was sent again was charged in full.
            outdated.add(Metrics.UP.bytes().name());
        } else if (accounting < 3
                && !model.isEmpty()
                && players > 1
                && !scenario.path("game").has("snapshot_size")) {
            // A snapshot was charged for one player, however many it carried.
            outdated.add(Metrics.DOWN.bytes().name());
        }
        if (accounting < 3 && usesTcp(scenario)) {
            // Headers had no timestamps, and there were too few bare acks.
            Stream.of(Metrics.UP, Metrics.DOWN)
                    .flatMap(way -> Stream.of(way.bytes(), way.packets()))
                    .forEach(counter -> outdated.add(counter.name()));
        }
        Map<String, Digest.Counts> counters = accounting < 2 ? withInputsMade(saved) : saved.counters();
        return new Digest(saved.seed(), saved.runs(), saved.playerMinutes(), counters, saved.histograms(), outdated);
    }

    private static boolean usesTcp(JsonNode scenario) {
        return scenario.findValuesAsString("transport").contains("tcp");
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
