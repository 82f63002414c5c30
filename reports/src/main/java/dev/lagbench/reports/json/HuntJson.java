package dev.lagbench.reports.json;

import dev.lagbench.analysis.hunt.Failure;
import dev.lagbench.analysis.hunt.Find;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.reports.HuntSummary;
import dev.lagbench.scenario.PlainSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes {@code hunt.json}. */
public final class HuntJson {
    private HuntJson() {}

    /** {@code scenario} is the path of the find's file, if there is one. */
    public static String of(HuntResult outcome, @Nullable String scenario) {
        Find find = outcome.find();
        Map<String, @Nullable Object> json = ReportJson.startOf("hunt");
        json.put("name", outcome.name());
        json.put("found", find != null);
        json.put("scenario", scenario);
        json.put("faults", find == null ? 0 : find.faults().size());
        json.put("trials", outcome.tried().trials());
        json.put("already_fails", !outcome.already().isEmpty());
        json.put(
                "failures",
                (find == null ? outcome.already() : List.of(find.failure()))
                        .stream().map(HuntJson::failure).toList());
        if (find != null) {
            json.put("shrunk", find.shrunk());
            json.put("timeline", find.faults());
            json.put("edges", find.edges().stream().map(HuntJson::edge).toList());
            json.put(
                    "explanation",
                    find.incidents().stream()
                            .map(told -> PlainSettings.with(Map.of("title", told.title()), "facts", told.facts()))
                            .toList());
        } else {
            Map<String, Object> kinds = new LinkedHashMap<>();
            new TreeMap<>(outcome.tried().kinds())
                    .forEach((kind, use) -> kinds.put(
                            kind.key(),
                            PlainSettings.with(Map.of("faults", use.faults()), "largest", kind.format(use.largest()))));
            json.put("tried", kinds);
            json.put("unmeasured", outcome.tried().unmeasured());
            json.put(
                    "closest",
                    outcome.tried().worst().stream()
                            .map(each -> PlainSettings.with(
                                    Map.of("rule", Failure.nameOf(each.line())), "value", each.value()))
                            .toList());
        }
        json.put("unproven", outcome.doubts());
        return ReportJson.ofPlain(json);
    }

    private static Map<String, @Nullable Object> failure(Failure failure) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("kind", failure.sort().name().toLowerCase(Locale.ROOT));
        json.put("name", failure.name());
        json.put("value", failure.value());
        json.put("run", failure.run());
        json.put("message", HuntSummary.describe(failure));
        return json;
    }

    private static Map<String, @Nullable Object> edge(Find.Edge edge) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("kind", edge.kind());
        json.put("holds", edge.holds());
        json.put("fails", edge.fails());
        json.put("text", edge.text());
        return json;
    }
}
