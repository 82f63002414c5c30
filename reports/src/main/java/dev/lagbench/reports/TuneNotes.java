package dev.lagbench.reports;

import dev.lagbench.analysis.compare.MainCause;
import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.tune.Trial;
import dev.lagbench.analysis.tune.TuneAnswer;
import dev.lagbench.analysis.tune.Tuning;
import dev.lagbench.reports.document.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The sentences that go with a tuning: why it has no answer, or what to know before using the one that it has. */
public final class TuneNotes {
    private static final int MOST_RULES = 2;

    private TuneNotes() {}

    public static List<String> of(String key, TuneAnswer answer) {
        return answer.tuning()
                .map(tuning -> of(key, tuning, answer.rangeCanWiden()))
                .orElse(List.of());
    }

    private static List<String> of(String key, Tuning tuning, boolean rangeCanWiden) {
        List<String> notes = new ArrayList<>();
        Trial best = tuning.best();
        tuning.broken()
                .ifPresent(trial -> notes.add("an invariant broke at " + trial.value() + " with seed "
                        + trial.report().seed() + ": "
                        + trial.report().violations().get(0).brief()));
        if (tuning.outcome() == Tuning.Outcome.CHANGED_NOTHING) {
            notes.add(key + " changed nothing: either your code does not read it, or this scenario never needs it");
            return notes;
        }
        if (tuning.found()) {
            tuning.relapse()
                    .ifPresent(trial -> notes.add("there is a second edge: expect holds at " + best.value()
                            + " but fails again at " + trial.value() + obstacle(trial)));
            tuning.outlier()
                    .ifPresent(trial -> notes.add("there is a second edge: expect also holds at " + trial.value()
                            + ", but fails between there and " + best.value()));
            if (best.place() == 0 && rangeCanWiden) {
                notes.add("the value at the end of the range passes, so one beyond it may pass too");
            }
            best.report().expectations().stream()
                    .filter(line -> !line.proven())
                    .forEach(line -> notes.add(unprovable(line, best)));
        } else {
            notes.add(whyNone(tuning));
            cause(tuning)
                    .ifPresent(cause -> notes.add("the main cause there is " + cause.metric() + " ("
                            + Figures.percent(cause.share(), 2) + ")"));
        }
        tuning.total()
                .ifPresent(rule -> notes.add("no runs were added, since that would change what '" + rule
                        + "' asks; a limit per_run, per_minute or on a rate allows more"));
        if (tuning.changedNothing()) {
            notes.add(key + " changed nothing");
        }
        notes.addAll(best.report().warnings());
        return notes;
    }

    /** The rule that the answer meets, and the nearest value that does not meet it. */
    static String why(String key, Tuning tuning) {
        if (!tuning.found()) {
            return tuning.outcome() == Tuning.Outcome.CHANGED_NOTHING
                    ? ""
                    : "There is no answer: " + whyNone(tuning) + ".";
        }
        String met = deciding(tuning).stream()
                .limit(MOST_RULES)
                .map(ExpectationsTable::measures)
                .collect(Collectors.joining(" and "));
        String missed = tuning.nearestMiss()
                .map(trial -> (trial.verdict() == Trial.Verdict.FAILS ? " It fails at " : " It is not proven at ")
                        + TunedValue.of(key, trial) + obstacle(trial) + ".")
                .orElse("");
        return "Every expectation holds at " + TunedValue.of(key, tuning.best()) + ", where " + met + "." + missed;
    }

    /** The answer's lines that the nearest miss did not meet, or where there are none, all of them. */
    static List<Judgement> deciding(Tuning tuning) {
        List<String> missed = tuning.nearestMiss().stream()
                .flatMap(trial -> trial.obstacles().stream())
                .map(line -> ExpectationsTable.rule(line.expectation()))
                .toList();
        return tuning.best().report().expectations().stream()
                .filter(line -> missed.isEmpty() || missed.contains(ExpectationsTable.rule(line.expectation())))
                .toList();
    }

    public static Optional<MainCause> cause(Tuning tuning) {
        return tuning.best().obstacles().stream()
                .findFirst()
                .flatMap(line -> MainCause.of(line.expectation(), tuning.best().report()));
    }

    private static String whyNone(Tuning tuning) {
        if (tuning.further().isPresent()) {
            return "expect is proven at " + tuning.best().value() + ", but the edge may lie past "
                    + tuning.further().get().value()
                    + ", which " + Figures.counted(tuning.mostRuns(), "run") + " could neither prove nor rule out"
                    + (tuning.total().isPresent() ? "" : "; raise --max-runs");
        }
        String nearest = "the nearest is " + tuning.best().value() + obstacle(tuning.best());
        if (tuning.outcome() == Tuning.Outcome.UNREACHABLE) {
            return "every value tried clearly fails; " + nearest;
        }
        return "no value was proven and confirmed within " + Figures.counted(tuning.mostRuns(), "run")
                + (tuning.total().isPresent() ? "" : " (--max-runs)") + "; " + nearest;
    }

    private static String obstacle(Trial trial) {
        return trial.obstacles().stream()
                .findFirst()
                .map(line -> ", where " + ExpectationsTable.measures(line))
                .orElse("");
    }

    private static String unprovable(Judgement line, Trial best) {
        Expectation expected = line.expectation();
        String bound = line.interval()
                .filter(interval -> expected.stat() == Stat.COUNT && interval.low() == 0)
                .map(interval -> "; with 95% confidence it happens less than once in "
                        + Figures.of(best.report().runs() / interval.high(), expected.metric(), Stat.COUNT, 2)
                        + " runs")
                .orElse("");
        return "no number of runs proves '" + ExpectationsTable.rule(expected)
                + "', so it was taken as met where it held over "
                + Figures.counted(best.report().runs(), "run") + ", twice" + bound;
    }
}
