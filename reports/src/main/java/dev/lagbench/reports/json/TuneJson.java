package dev.lagbench.reports.json;

import dev.lagbench.analysis.tune.Trial;
import dev.lagbench.analysis.tune.TuneAnswer;
import dev.lagbench.analysis.tune.Tuning;
import dev.lagbench.reports.TuneNotes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes {@code tune.json}. */
public final class TuneJson {
    private TuneJson() {}

    public static String of(String key, boolean highest, List<TuneAnswer> answers) {
        Map<String, @Nullable Object> document = ReportJson.startOf("tune");
        document.put("goal", highest ? "highest" : "lowest");
        document.put("key", key);
        if (answers.get(0).variant().settings().isEmpty()) {
            document.putAll(answer(key, answers.get(0)));
        } else {
            document.put(
                    "cases", answers.stream().map(each -> answer(key, each)).toList());
        }
        return ReportJson.ofPlain(document);
    }

    private static Map<String, @Nullable Object> answer(String key, TuneAnswer answer) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("settings", answer.variant().settings());
        json.put("key", key);
        json.put("value", null);
        if (answer.tuning().isEmpty()) {
            json.put("reason", "not_applicable");
            return json;
        }
        Tuning tuning = answer.tuning().get();
        if (tuning.found()) {
            json.put("value", tuning.best().value());
            json.put("monotonic", tuning.monotonic());
        } else {
            json.put("reason", lower(tuning.outcome()));
            json.put("best", tuning.best().value());
            json.put(
                    "cause",
                    TuneNotes.cause(tuning).map(cause -> cause.metric()).orElse(null));
        }
        json.put("notes", TuneNotes.of(key, answer));
        json.put("points", tuning.trials().stream().map(TuneJson::point).toList());
        json.put("report", tuning.best().report());
        return json;
    }

    private static Map<String, Object> point(Trial trial) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("value", trial.value());
        json.put("seed", trial.report().seed());
        json.put("runs", trial.report().runs());
        json.put("fresh", trial.fresh());
        json.put("verdict", lower(trial.verdict()));
        json.put("expectations", trial.report().expectations());
        return json;
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
