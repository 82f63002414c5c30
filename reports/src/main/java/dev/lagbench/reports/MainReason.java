package dev.lagbench.reports;

import dev.lagbench.analysis.compare.MainCause;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.gate.Assessment;
import dev.lagbench.analysis.gate.Movement;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Figures;
import java.util.Comparator;

/** The sentence that a scenario's page opens with: why it failed, or if it passed, what went wrong most often. */
final class MainReason {
    private MainReason() {}

    static String of(Suite.ScenarioResult one) {
        if (!one.report().passed() || one.gatePassed()) {
            return of(one.report());
        }
        return one.decisiveRegression()
                .map(MainReason::worse)
                .or(() -> GateFindings.firstFailure(one))
                .orElse("");
    }

    static String of(ScenarioReport report) {
        if (!report.violations().isEmpty()) {
            return Summary.broken(report.violations().get(0)).words().text();
        }
        return report.expectations().stream()
                .filter(line -> !line.passed())
                .findFirst()
                .map(line -> ExpectationsTable.measures(line)
                        + MainCause.of(line.expectation(), report)
                                .map(MainReason::cause)
                                .orElse("."))
                .or(() -> Summary.muchDowntime(report)
                        .map(words -> "Players " + words + ", so the other figures say little."))
                .orElseGet(() -> commonestFault(report.total()));
    }

    private static String worse(Assessment.Regression regression) {
        Movement move = regression.movement();
        return "Against the baseline, " + GateFindings.label(move) + " went " + GateFindings.fromTo(move)
                + regression
                        .cause()
                        .map(cause -> ", and the cause is " + cause.guard().name() + " " + GateFindings.fromTo(cause))
                        .orElse("")
                + ".";
    }

    /** Time that was lost cannot be ranked among counts of events. */
    private static String commonestFault(Statistics total) {
        return total.pooled().catalog().faults().stream()
                .filter(fault -> !Metrics.countsTime(fault))
                .sorted(Comparator.comparingLong(fault -> -total.count(fault)))
                .flatMap(fault -> MainCause.of(fault, total).stream()
                        .filter(cause -> total.count(fault) > 0)
                        .map(cause -> "The commonest fault with a traced cause is " + fault.name() + " ("
                                + Figures.total(total, fault) + " in all)" + cause(cause)))
                .findFirst()
                .orElse("");
    }

    private static String cause(MainCause cause) {
        return ", and the main cause is " + cause.metric() + " (" + Figures.percent(cause.share(), 2) + ").";
    }
}
