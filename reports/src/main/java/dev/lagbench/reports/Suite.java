package dev.lagbench.reports;

import dev.lagbench.measure.Worst;
import dev.lagbench.study.Assessment;
import dev.lagbench.study.Report;
import java.util.List;
import java.util.Optional;

/**
 * The verdict on all the scenarios of one command.
 *
 * @param vanished the scenarios that are in the baseline and no longer in their folder
 */
public record Suite(List<Suite.Case> cases, List<String> vanished, Suite.Gating gating) {
    /** What the baseline had to do with it. */
    public enum Gating {
        NONE,
        CHECKED,
        /** Differences are shown and accepted. */
        UPDATED
    }

    /**
     * One scenario.
     *
     * @param assessment empty where it has no baseline
     */
    public record Case(Report report, Optional<Assessment> assessment, Invocation invocation) {
        List<Assessment.Regression> regressions() {
            return assessment.map(Assessment::regressions).orElse(List.of());
        }

        int worstRun(Assessment.Regression regression) {
            Worst worst = report.worst();
            return worst.of(regression.movement().guard().metric().name())
                    .orElse(worst.overall())
                    .run();
        }

        String command(Assessment.Regression regression) {
            return invocation.explain(worstRun(regression));
        }
    }

    public boolean passed() {
        return cases.stream().allMatch(this::passed) && lost().isEmpty();
    }

    boolean passed(Case one) {
        return one.report().passed() && !regressed(one);
    }

    boolean regressed(Case one) {
        return gating == Gating.CHECKED && !one.regressions().isEmpty();
    }

    /** The vanished scenarios that fail the suite. */
    public List<String> lost() {
        return gating == Gating.CHECKED ? vanished : List.of();
    }

    /** The verdict on one scenario in a few words, none of them the user's. */
    String outcome(Case one) {
        String own = Summary.outcome(one.report());
        if (gating == Gating.NONE) {
            return own;
        }
        if (one.assessment().isEmpty()) {
            return own + "; new to the baseline";
        }
        int worse = one.regressions().size();
        int better = one.assessment().get().improvements().size();
        return own + "; " + (worse == 0 ? "no regression" : Figures.counted(worse, "regression"))
                + (worse > 0 && gating == Gating.UPDATED ? " accepted" : "")
                + (better == 0 ? "" : ", " + Figures.counted(better, "improvement"));
    }

    String tally() {
        return cases.stream().filter(this::passed).count() + " of "
                + Figures.counted(cases.size() + lost().size(), "scenario") + " passed";
    }
}
