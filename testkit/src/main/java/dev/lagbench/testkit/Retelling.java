package dev.lagbench.testkit;

import dev.lagbench.explain.Explainer;
import dev.lagbench.reports.Explanation;
import dev.lagbench.reports.text.ExplainText;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.sim.watchdog.Watchdog;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** What {@code bench explain} prints of one run. */
final class Retelling {
    private Retelling() {}

    static String of(Scenario scenario, int run) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        Explanation.Heading heading =
                new Explanation.Heading(scenario.name(), run, scenario.runs(), true, scenario.groupNames());
        Explanation explanation =
                new ExplainText(new PrintStream(text, true, StandardCharsets.UTF_8), heading, true, false);
        Results results =
                Watchdog.watch(() -> new Explainer(scenario).explain(run, explanation::add, null, nanos -> {}));
        explanation.finish(0, results);
        return text.toString(StandardCharsets.UTF_8);
    }
}
