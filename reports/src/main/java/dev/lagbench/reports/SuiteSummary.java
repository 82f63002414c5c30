package dev.lagbench.reports;

import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.Table;

/** What the terminal shows after each scenario's own summary: every verdict. */
public final class SuiteSummary {
    public static final String VANISHED =
            "is in the baseline but no longer in its folder; restore it, or run with --update-baseline";

    private SuiteSummary() {}

    public static String of(Suite suite, boolean colour) {
        if (suite.cases().size() == 1 && suite.gating() == Suite.Gating.NONE) {
            return "";
        }
        StringBuilder verdicts = new StringBuilder();
        for (Suite.ScenarioResult one : suite.cases()) {
            verdicts.append(Summary.verdict(one.passed(), one.report().name() + ": " + one.outcome())
                    .render(colour));
        }
        for (String name : suite.vanished()) {
            boolean removed = suite.gating() == Suite.Gating.UPDATED;
            verdicts.append(new Table("ll")
                    .row(
                            removed ? Cell.faint("GONE") : Tone.BAD.of("FAIL"),
                            Tone.STRONG.of(name + ": " + (removed ? "removed from the baseline" : VANISHED)))
                    .render(colour));
        }
        return "\n" + verdicts + suite.tally() + "\n";
    }
}
