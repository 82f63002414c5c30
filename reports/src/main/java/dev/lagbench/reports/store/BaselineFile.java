package dev.lagbench.reports.store;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.gate.Baseline;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.json.DigestJson;
import dev.lagbench.reports.json.ReportJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One scenario's file in a baseline.
 *
 * @param source the scenario's file, relative to the baseline; empty for a bundled scenario
 */
public record BaselineFile(Baseline baseline, String source) {
    /** Rises when a reader of the old layout would misread the new. */
    static final int FORMAT = 1;

    private static final String KIND = "lagbench baseline";
    private static final String FIRST_RUNS = "first_runs";

    static BaselineFile read(Path file) throws IOException {
        return SavedJson.read(file, "baseline", FORMAT, json -> {
            SavedJson.require(KIND.equals(json.path("kind").asString("")), "kind");
            SavedJson.require(json.at("/scenario/name").isString(), "scenario");
            JsonNode scenario = json.path("scenario");
            Baseline first = json.has(FIRST_RUNS) ? measured(json.required(FIRST_RUNS), scenario, null) : null;
            return new BaselineFile(
                    measured(json, scenario, first), json.required("source").asString());
        });
    }

    private static Baseline measured(JsonNode json, JsonNode scenario, @Nullable Baseline first) {
        Map<String, Digest> groups = new LinkedHashMap<>();
        SavedJson.entries(json, "groups").forEach((name, group) -> groups.put(name, DigestJson.read(group, scenario)));
        Digest total = DigestJson.read(json.required("batches"), scenario);
        SavedJson.require(!total.counters().isEmpty(), "counters");
        return new Baseline(scenario.path("name").asString(), SavedJson.plain(scenario), total, groups, first);
    }

    private static Map<String, Object> measured(Baseline results) {
        Map<String, Object> groups = new LinkedHashMap<>();
        results.groups().forEach((name, digest) -> groups.put(name, DigestJson.plain(digest)));
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put("batches", DigestJson.plain(results.total()));
        plain.put("groups", groups);
        Optional.ofNullable(results.firstRuns()).ifPresent(first -> plain.put(FIRST_RUNS, measured(first)));
        return plain;
    }

    /** The gated values come first and rounded, for whoever reads a diff; the gate itself reads the batches. */
    String text(List<GatedStatistic> guards) {
        Map<String, Object> gated = new LinkedHashMap<>();
        for (GatedStatistic guard : guards) {
            baseline.total()
                    .value(guard.metric().name(), guard.stat())
                    .ifPresent(value -> gated.put(guard.name(), Figures.of(value, guard)));
        }

        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put("format", FORMAT);
        plain.put("kind", KIND);
        plain.put("source", source);
        plain.put("gated", gated);
        plain.put("scenario", baseline.settings());
        plain.putAll(measured(baseline));
        return ReportJson.ofPlain(plain);
    }
}
