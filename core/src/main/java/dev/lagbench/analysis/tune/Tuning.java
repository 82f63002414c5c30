package dev.lagbench.analysis.tune;

import dev.lagbench.analysis.expect.ScenarioReport;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a search found.
 *
 * @param best the confirmed answer, or where there is none, the nearest miss
 * @param further a value well past a confirmed {@code best} that may hold too, so that the edge is not known
 * @param trials every value tried, from the lowest, and then the confirmations in their order
 * @param mostRuns the most runs that one value could be given
 * @param total a line on a total, which held every value to the scenario's own number of runs
 */
public record Tuning(
        Outcome outcome,
        Trial best,
        Optional<Trial> further,
        List<Trial> trials,
        int mostRuns,
        Optional<String> total) {
    /** How the search ended. */
    public enum Outcome {
        FOUND,
        /** Every value tried fails beyond chance. */
        UNREACHABLE,
        /** Some value might hold, but was not proven and confirmed within the runs allowed. */
        TOO_FEW_RUNS,
        /** The user's own code played alike at both ends of the range, so it may never read the key. */
        CHANGED_NOTHING
    }

    public Tuning withOutcome(Outcome other) {
        return new Tuning(other, best, further, trials, mostRuns, total);
    }

    public boolean found() {
        return outcome == Outcome.FOUND;
    }

    /** The nearest value beyond the answer that fails again, which shows that it is not monotonic. */
    public Optional<Trial> relapse() {
        return trials.stream()
                .filter(trial -> found() && trial.place() > best.place() && trial.verdict() == Trial.Verdict.FAILS)
                .min(Comparator.comparingInt(Trial::place));
    }

    /** A value on the far side of a failure that holds again, which is not to be relied on. */
    public Optional<Trial> outlier() {
        return lastFailure()
                .flatMap(failure -> trials.stream()
                        .filter(trial -> trial.place() < failure.place() && trial.holds())
                        .max(Comparator.comparingInt(Trial::place)));
    }

    public boolean monotonic() {
        return relapse().isEmpty() && outlier().isEmpty();
    }

    /** The nearest value short of the answer that fails beyond chance. The true edge lies between the two. */
    public Optional<Trial> lastFailure() {
        return trials.stream()
                .filter(trial -> found() && trial.place() < best.place() && trial.verdict() == Trial.Verdict.FAILS)
                .max(Comparator.comparingInt(Trial::place));
    }

    /** The last failure, or where none is clear, the nearest value short of the answer that was not proven. */
    public Optional<Trial> nearestMiss() {
        return lastFailure()
                .or(() -> trials.stream()
                        .filter(trial -> found() && trial.place() < best.place() && !trial.holds())
                        .max(Comparator.comparingInt(Trial::place)));
    }

    /** A value at which an invariant broke. */
    public Optional<Trial> broken() {
        return trials.stream()
                .filter(trial -> !trial.report().violations().isEmpty())
                .findFirst();
    }

    /** Whether different values were given the same runs, and always measured the very same. */
    public boolean changedNothing() {
        List<ScenarioReport> alike = trials.stream()
                .filter(trial -> !trial.fresh())
                .map(Trial::report)
                .toList();
        int fewest = alike.stream().mapToInt(ScenarioReport::runs).min().orElse(0);
        List<ScenarioReport> first =
                alike.stream().filter(report -> report.runs() == fewest).toList();
        boolean oneVerdict = trials.stream()
                        .map(trial -> trial.verdict() == Trial.Verdict.FAILS)
                        .distinct()
                        .count()
                == 1;
        return oneVerdict
                && first.size() > 1
                && alike.size() - first.size() <= 1
                && first.stream()
                                .map(report -> report.total().pooled())
                                .distinct()
                                .count()
                        == 1;
    }
}
