package dev.lagbench.reports.json;

import dev.lagbench.analysis.gate.Assessment;
import dev.lagbench.analysis.gate.Movement;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Trend;
import dev.lagbench.reports.Suite;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code --json} prints: each report, with the gate's findings where there is a baseline. */
public final class SuiteJson {
    private static final int DIGITS = 6;

    private SuiteJson() {}

    public static String of(Suite suite, boolean asArray) {
        return ReportJson.of(suite.cases(), asArray, Suite.ScenarioResult::report, one -> ending(suite, one));
    }

    private static Map<String, Object> ending(Suite suite, Suite.ScenarioResult one) {
        Map<String, Object> ending = new LinkedHashMap<>();
        if (suite.gating() != Suite.Gating.NONE) {
            ending.put(
                    "regressions",
                    one.regressions().stream()
                            .map(found -> regression(one, found))
                            .toList());
            Map<String, Object> baseline = new LinkedHashMap<>();
            baseline.put("new", one.assessment().isEmpty());
            baseline.put("updated", suite.gating() == Suite.Gating.UPDATED);
            one.assessment().ifPresent(assessment -> findings(assessment, baseline));
            one.gate().ifPresent(gate -> {
                baseline.put("runs_played", gate.baseline().runs());
                gate.shortfall().ifPresent(shortfall -> baseline.put("runs_needed", shortfall.needed()));
                baseline.put("violations", gate.violations());
            });
            baseline.put("vanished", suite.vanished());
            ending.put("baseline", baseline);
        }
        ending.put("passed", one.passed());
        return ending;
    }

    private static void findings(Assessment assessment, Map<String, Object> into) {
        into.put(
                "improvements",
                assessment.improvements().stream().map(SuiteJson::movement).toList());
        Map<String, Object> changes = new LinkedHashMap<>();
        assessment.changes().forEach(change -> changes.put(change.key(), List.of(change.before(), change.after())));
        into.put("changed_settings", changes);
        Map<String, @Nullable Object> catches = new LinkedHashMap<>();
        assessment.sensitivity().forEach(least -> catches.put(least.guard().name(), number(least.rise())));
        into.put("catches", catches);
        into.put(
                "skipped",
                Stream.concat(assessment.unjudged().stream(), assessment.outdated().stream())
                        .toList());
        into.put("missing", assessment.missing());
        into.put(
                "moved",
                assessment.others().stream()
                        .filter(move -> move.trend() == Trend.MOVED)
                        .map(SuiteJson::movement)
                        .toList());
        into.put("identical", assessment.identical());
    }

    private static Map<String, @Nullable Object> regression(
            Suite.ScenarioResult one, Assessment.Regression regression) {
        Map<String, @Nullable Object> plain = movement(regression.movement());
        plain.put(
                "cause",
                regression.cause().isPresent() ? movement(regression.cause().get()) : null);
        plain.put("worst_run", one.worstRun(regression));
        plain.put("command", one.command(regression));
        return plain;
    }

    private static Map<String, @Nullable Object> movement(Movement movement) {
        Difference difference = movement.difference();
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        plain.put("metric", movement.guard().name());
        if (movement.group() != null) {
            plain.put("group", movement.group());
        }
        plain.put("before", number(difference.before()));
        plain.put("after", number(difference.after()));
        plain.put("change", number(difference.change()));
        Interval interval = difference.interval(0.95);
        List<@Nullable Object> bounds = new ArrayList<>();
        bounds.add(number(interval.low()));
        bounds.add(number(interval.high()));
        plain.put("ci95", bounds);
        plain.put("p_value", number(difference.pValue()));
        plain.put("paired", difference.paired());
        return plain;
    }

    private static @Nullable BigDecimal number(double value) {
        return Double.isFinite(value) ? Digits.of(value, DIGITS) : null;
    }
}
