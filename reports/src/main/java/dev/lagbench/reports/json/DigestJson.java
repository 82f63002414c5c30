package dev.lagbench.reports.json;

import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Percentile;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.store.SavedJson;
import dev.lagbench.results.Batches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A {@link Digest} as reports and baselines hold it. A list of nothing but zeros is written empty. */
public final class DigestJson {
    private DigestJson() {}

    public static Map<String, Object> plain(Digest digest) {
        Map<String, Object> counters = new LinkedHashMap<>();
        Map<String, Object> bases = new LinkedHashMap<>();
        digest.counters().forEach((name, counts) -> {
            counters.put(name, sparse(counts.each()));
            if (counts.metric().base() != null) {
                bases.put(name, counts.metric().base());
            }
        });
        Map<String, Object> histograms = new LinkedHashMap<>();
        digest.histograms().forEach((name, spread) -> histograms.put(name, plain(spread)));
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put("accounting", DigestMigration.ACCOUNTING);
        if (digest.seed() != null) {
            plain.put("seed", digest.seed());
        } else {
            plain.put("repeatable", false);
        }
        plain.put("runs", digest.runs());
        plain.put("player_minutes", digest.playerMinutes());
        plain.put("counters", counters);
        plain.put("bases", bases);
        plain.put("histograms", histograms);
        plain.put("own", ownMeanings(digest));
        return plain;
    }

    /** The bench's own metrics need none, since it knows them by name. */
    private static Map<String, Object> ownMeanings(Digest digest) {
        Map<String, Object> own = new LinkedHashMap<>();
        for (Metric metric : digest.catalog().all()) {
            Meaning meaning = metric.meaning();
            if (meaning.own()) {
                Map<String, Object> declared = new LinkedHashMap<>(
                        Map.of("better", meaning.better().name().toLowerCase(Locale.ROOT)));
                Optional.ofNullable(meaning.sizeOf()).ifPresent(fault -> declared.put("size_of", fault));
                own.put(metric.name(), declared);
            }
        }
        return own;
    }

    private static Meaning meaningOf(String name, JsonNode digest, boolean counter) {
        JsonNode declared = digest.path("own").path(name);
        if (declared.isMissingNode()) {
            return Metrics.meaningOf(name).orElse(Meaning.own(Metric.Better.UNDECLARED, counter));
        }
        Metric.Better better = Arrays.stream(Metric.Better.values())
                .filter(way ->
                        way.name().equalsIgnoreCase(declared.path("better").asString("")))
                .findFirst()
                .orElse(Metric.Better.UNDECLARED);
        return Meaning.own(better, counter).asSizeOf(declared.path("size_of").stringValue(null));
    }

    private static Map<String, Object> plain(Digest.Spread spread) {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put("unit", spread.metric().unit().symbol());
        plain.put("count", sparse(spread.counts()));
        plain.put("sum", sparse(spread.sums()));
        spread.percentiles().forEach((stat, percentile) -> {
            Map<String, Object> parts = new LinkedHashMap<>();
            parts.put("value", percentile.value());
            parts.put("max", percentile.max());
            parts.put("above", sparse(percentile.above()));
            parts.put("low", percentile.low());
            parts.put("high", percentile.high());
            plain.put(stat.key(), parts);
        });
        return plain;
    }

    private static List<Long> sparse(List<Long> numbers) {
        return Collections.frequency(numbers, 0L) == numbers.size() ? List.of() : numbers;
    }

    /** Throws {@link IllegalArgumentException}, or Jackson's own, where the numbers cannot be a digest's. */
    public static Digest read(JsonNode json, JsonNode scenario) {
        List<Long> runs = numbers(json, "runs");
        SavedJson.require(!runs.isEmpty() && runs.size() <= Batches.MOST && !runs.contains(0L), "runs");
        double minutes = json.required("player_minutes").doubleValue();
        SavedJson.require(minutes >= 0 && Double.isFinite(minutes), "player_minutes");
        Map<String, JsonNode> written = SavedJson.entries(json, "counters");
        Map<String, JsonNode> bases = SavedJson.entries(json, "bases");
        Map<String, Digest.Counts> counters = new LinkedHashMap<>();
        for (String name : written.keySet()) {
            JsonNode named = bases.get(name);
            String base = named == null ? null : named.stringValue();
            SavedJson.require(base == null || written.containsKey(base), "bases");
            counters.put(
                    name,
                    new Digest.Counts(
                            new Metric.Counter(name, base, false, "", meaningOf(name, json, true)),
                            each(json.required("counters"), name, runs.size())));
        }
        Map<String, Digest.Spread> histograms = new LinkedHashMap<>();
        SavedJson.entries(json, "histograms")
                .forEach((name, spread) ->
                        histograms.put(name, spread(name, meaningOf(name, json, false), spread, runs.size())));
        int accounting = json.has("accounting") ? json.required("accounting").intValue() : 1;
        if (accounting > DigestMigration.ACCOUNTING) {
            throw new IllegalArgumentException("a newer Lagbench counted it; use that one");
        }
        return DigestMigration.toPresent(
                new Digest(
                        json.path("repeatable").asBoolean(true)
                                ? json.required("seed").longValue()
                                : null,
                        runs,
                        minutes,
                        counters,
                        histograms,
                        Set.of()),
                accounting,
                scenario);
    }

    private static Digest.Spread spread(String name, Meaning meaning, JsonNode json, int batches) {
        String symbol = json.required("unit").asString();
        List<Metric.Unit> units = Stream.of(Metric.Unit.values())
                .filter(unit -> unit.symbol().equals(symbol))
                .toList();
        SavedJson.require(!units.isEmpty(), "unit");
        List<Long> counts = each(json, "count", batches);
        Map<Stat, Percentile> percentiles = new EnumMap<>(Stat.class);
        for (Stat stat : Digest.PERCENTILES) {
            JsonNode at = json.get(stat.key());
            if (at != null) {
                Percentile percentile = new Percentile(
                        at.required("value").longValue(),
                        at.required("max").longValue(),
                        each(at, "above", batches),
                        numbers(at, "low"),
                        numbers(at, "high"));
                int rungs = Percentile.RUNGS.size();
                SavedJson.require(
                        percentile.value() >= 0
                                && percentile.low().size() == rungs
                                && percentile.high().size() <= rungs
                                && !sparse(counts).isEmpty(),
                        name + "." + stat.key());
                percentiles.put(stat, percentile);
            }
        }
        return new Digest.Spread(
                new Metric.Histogram(name, units.get(0), "", meaning), counts, each(json, "sum", batches), percentiles);
    }

    private static List<Long> each(JsonNode json, String key, int batches) {
        List<Long> numbers = numbers(json, key);
        SavedJson.require(numbers.isEmpty() || numbers.size() == batches, key);
        return numbers.isEmpty() ? Collections.nCopies(batches, 0L) : numbers;
    }

    private static List<Long> numbers(JsonNode json, String key) {
        SavedJson.require(json.path(key).isArray(), key);
        List<Long> numbers = new ArrayList<>();
        for (JsonNode number : json.path(key)) {
            SavedJson.require(number.isIntegralNumber() && number.longValue() >= 0, key);
            numbers.add(number.longValue());
        }
        return numbers;
    }
}
