package dev.lagbench.reports;

import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.store.SuiteFiles;
import dev.lagbench.study.Assessment;
import dev.lagbench.study.Movement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** {@code summary.md}, for a pull request. Users' text goes in code spans, where no markup, link or mention acts. */
public final class SuiteMarkdown {
    /** GitHub refuses a comment of over 65,536 characters. */
    private static final int LONGEST = 60_000;

    private SuiteMarkdown() {}

    public static String of(Suite suite) {
        List<Suite.ScenarioResult> failedFirst = suite.failuresFirst();
        List<String> parts = new ArrayList<>();
        parts.add("<!-- " + SuiteFiles.MARK + " -->\n## " + (suite.passed() ? "✅" : "❌") + " Lagbench: " + suite.tally()
                + "\n\n| | scenario | result |\n| --- | --- | --- |\n");
        suite.lost().forEach(name -> parts.add("| ❌ | " + cell(name) + " | " + SuiteSummary.VANISHED + " |\n"));
        failedFirst.forEach(one -> parts.add("| " + (one.passed() ? "✅" : "❌") + " | "
                + cell(one.report().name()) + " | " + one.outcome() + " |\n"));
        failedFirst.forEach(one -> parts.add(section(suite, one)));
        StringBuilder text = new StringBuilder();
        for (String part : parts) {
            if (text.length() + part.length() > LONGEST) {
                return text + "\nThe rest is left out for length; `junit.xml` has every result.\n";
            }
            text.append(part);
        }
        return text.toString();
    }

    private static String section(Suite suite, Suite.ScenarioResult one) {
        StringBuilder text = new StringBuilder(regressions(one));
        String evidence = Summary.evidence(one.report());
        String findings = GateFindings.text(one, false);
        boolean moved = !one.gatePassed()
                || one.assessment()
                        .filter(found ->
                                !found.others().isEmpty() || !found.changes().isEmpty() || !found.passed())
                        .isPresent();
        if (!one.report().passed()) {
            text.append('\n').append(block("text", evidence));
        }
        if (!findings.isEmpty() && (moved || suite.cases().size() == 1)) {
            text.append(
                    one.regressions().isEmpty()
                            ? "\n" + block("text", findings)
                            : "\n<details><summary>All findings</summary>\n\n" + block("text", findings)
                                    + "\n</details>\n");
        }
        return text.isEmpty() ? "" : "\n### " + span(one.report().name()) + "\n" + text;
    }

    private static String regressions(Suite.ScenarioResult one) {
        if (one.regressions().isEmpty()) {
            return "";
        }
        StringBuilder table = new StringBuilder(
                "\n| worse | baseline → now | change | cause that grew | worst run |\n| --- | --- | --- | --- | --- |\n");
        for (Assessment.Regression regression : one.regressions()) {
            Movement worse = regression.movement();
            String cause = regression
                    .cause()
                    .map(grown -> cell(grown.guard().name()) + " " + GateFindings.fromTo(grown))
                    .orElse("");
            table.append("| " + cell(GateFindings.label(worse)) + " | " + GateFindings.fromTo(worse) + " | "
                    + GateFindings.change(worse) + " | " + cause + " | " + one.worstRun(regression) + " |\n");
        }
        String commands = one.regressions().stream()
                .map(regression -> Terminal.safe(one.command(regression)) + "\n")
                .distinct()
                .collect(Collectors.joining());
        return table + "\n" + block("sh", commands);
    }

    private static String cell(String text) {
        return span(text).replace("|", "\\|");
    }

    private static String span(String text) {
        String fence = fence(text, 1);
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + Terminal.safe(text) + padding + fence;
    }

    private static String block(String language, String lines) {
        return fence(lines, 3) + language + "\n" + lines + fence(lines, 3) + "\n";
    }

    /** More backticks than the text has in a row. */
    private static String fence(String text, int least) {
        String fence = "`".repeat(least);
        while (text.contains(fence)) {
            fence += "`";
        }
        return fence;
    }
}
