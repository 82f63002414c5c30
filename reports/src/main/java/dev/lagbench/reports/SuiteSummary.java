package dev.lagbench.reports;

import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.ScenarioList;
import dev.lagbench.reports.document.ContentBlock.ScenarioRow;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The document of a suite: every verdict, with what failed or changed. */
public final class SuiteSummary {
    public static final String VANISHED =
            "is in the baseline but no longer in its folder; restore it, or run with --update-baseline";

    private SuiteSummary() {}

    public static Document of(Suite suite) {
        List<ScenarioRow> rows = new ArrayList<>();
        for (Suite.ScenarioResult one : suite.cases()) {
            String name = one.report().name();
            rows.add(new ScenarioRow(
                    Summary.badge(one.passed(), one.report()),
                    name,
                    one.outcome(),
                    Slug.of(name),
                    details(suite, one)));
        }
        for (String name : suite.vanished()) {
            rows.add(
                    suite.lost().contains(name)
                            ? new ScenarioRow(Badge.FAIL, name, VANISHED, null, List.of())
                            : new ScenarioRow(Badge.GONE, name, "removed from the baseline", null, List.of()));
        }
        String gating = switch (suite.gating()) {
            case NONE -> "There is no baseline; --baseline DIR shows what changed.";
            case CHECKED -> "Checked against a baseline.";
            case UPDATED -> "The baseline was updated, so its changes are accepted.";
        };
        Section scenarios = Section.of("Scenarios", "Each name opens its report.", new ScenarioList(rows));
        return new Document(
                        suite.passed() && rows.stream().anyMatch(row -> row.verdict() == Badge.DONE)
                                ? Badge.DONE
                                : Badge.of(suite.passed()),
                        "Suite",
                        suite.tally(),
                        gating,
                        Document.Headline.TALLY,
                        List.of(scenarios))
                .because(firstFailure(suite));
    }

    private static String firstFailure(Suite suite) {
        return Stream.concat(
                        suite.lost().stream().map(name -> name + " " + VANISHED + "."),
                        suite.cases().stream()
                                .filter(one -> !one.passed())
                                .map(one -> one.report().name() + ": " + MainReason.of(one)))
                .findFirst()
                .orElse("");
    }

    private static List<ContentBlock> details(Suite suite, Suite.ScenarioResult one) {
        boolean moved = !one.gatePassed()
                || one.assessment()
                        .filter(found ->
                                !found.others().isEmpty() || !found.changes().isEmpty() || !found.passed())
                        .isPresent();
        ContentBlock all = GateFindings.of(one, "");
        // A comment on a pull request has no room for each scenario in which nothing moved.
        ContentBlock findings = moved || suite.cases().size() == 1 ? all : new Illustrated(List.of(), List.of(all));
        return one.report().passed() ? List.of(findings) : List.of(Summary.evidence(one.report()), findings);
    }
}
