package dev.lagbench.reports;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.gate.Assessment;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.document.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The verdict on all the scenarios of one command.
 *
 * @param vanished the scenarios that are in the baseline and no longer in their folder
 */
public record Suite(List<Suite.ScenarioResult> cases, List<String> vanished, Suite.Gating gating) {
    /** What the baseline had to do with it. */
    public enum Gating {
        NONE,
        CHECKED,
        /** Differences are shown and accepted. */
        UPDATED
    }

    /**
     * One scenario. Its verdict is decided here alone, so that every output gives the same.
     *
     * @param gate empty where it is not gated
     * @param updates whether the gate's findings are accepted
     */
    public record ScenarioResult(
            ScenarioReport report, Optional<Gate.Outcome> gate, boolean updates, Invocation invocation) {
        public boolean passed() {
            return report.passed() && gatePassed();
        }

        public boolean gatePassed() {
            return gate.map(found -> found.violations().isEmpty()
                            && (updates
                                    || (found.shortfall().isEmpty()
                                            && assessment()
                                                    .filter(Assessment::passed)
                                                    .isPresent())))
                    .orElse(true);
        }

        /** Empty where it has no baseline. */
        public Optional<Assessment> assessment() {
            return gate.flatMap(Gate.Outcome::assessment);
        }

        public List<Assessment.Regression> regressions() {
            return assessment().map(Assessment::regressions).orElse(List.of());
        }

        /** One of the scenario's own runs, if any of them shows it. */
        public int worstRun(Assessment.Regression regression) {
            Metric metric = regression.movement().guard().metric();
            // The run with the most of something that fell would be the best one.
            String name = regression.movement().difference().change() > 0 ? metric.name() : "";
            return report.worst()
                    .of(name)
                    .or(() -> gate.flatMap(found -> found.worst().of(name)))
                    .orElse(report.worst().overall())
                    .run();
        }

        /** The first regression, where the gate alone fails the scenario. */
        public Optional<Assessment.Regression> decisiveRegression() {
            return regressions().stream()
                    .filter(regression -> report.passed() && !updates)
                    .findFirst();
        }

        public String command(Assessment.Regression regression) {
            return command(worstRun(regression));
        }

        String command(int run) {
            return invocation.explain(run) + (run > report.runs() ? " --runs " + run : "");
        }

        /** The verdict in a few words, none of them the user's. */
        public String outcome() {
            return Summary.outcome(report)
                    + gate.map(found -> "; " + gateOutcome(found)).orElse("");
        }

        private String gateOutcome(Gate.Outcome found) {
            if (!found.violations().isEmpty() && report.violations().isEmpty()) {
                return "an invariant broke in the gate's further runs";
            }
            return found.assessment()
                    .map(assessment -> compared(assessment, found.shortfall().isPresent()))
                    .orElse(updates ? "saved as a new baseline" : "it has no baseline");
        }

        private String compared(Assessment found, boolean tooFewRuns) {
            List<String> parts = new ArrayList<>();
            if (!found.regressions().isEmpty()) {
                parts.add(Figures.counted(found.regressions().size(), "regression") + (updates ? " to accept" : ""));
            }
            if (!found.missing().isEmpty()) {
                parts.add(Figures.counted(found.missing().size(), "measurement") + " missing");
            }
            if (parts.isEmpty() && !gatePassed()) {
                parts.add(
                        tooFewRuns ? "too few runs to rule out a regression" : "the baseline cannot judge this change");
            } else if (parts.isEmpty()) {
                parts.add("no regression");
            }
            if (!found.improvements().isEmpty()) {
                parts.add(Figures.counted(found.improvements().size(), "improvement"));
            }
            return String.join(", ", parts);
        }
    }

    public boolean passed() {
        return cases.stream().allMatch(ScenarioResult::passed) && lost().isEmpty();
    }

    /** The vanished scenarios that fail the suite. */
    public List<String> lost() {
        return gating == Gating.CHECKED ? vanished : List.of();
    }

    String tally() {
        return cases.stream().filter(ScenarioResult::passed).count() + " of "
                + Figures.counted(cases.size() + lost().size(), "scenario") + " passed";
    }
}
