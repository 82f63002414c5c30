package dev.lagbench.reports;

import dev.lagbench.choose.Answer;
import dev.lagbench.choose.Trial;
import dev.lagbench.choose.Tuning;
import dev.lagbench.choose.Variant;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.study.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code tune} prints: one answer with its evidence, or a row for each case. */
public final class TuneSummary {
    private TuneSummary() {}

    public static String of(String key, boolean highest, List<Answer> answers, boolean colour) {
        String goal = goal(key, highest);
        Answer first = answers.get(0);
        Stream<Table> tables = first.variant().settings().isEmpty()
                ? alone(key, goal, first.tuning().orElseThrow())
                : Stream.of(cases(goal, answers), notes(key, answers));
        return tables.filter(table -> table.size() > 0)
                .map(table -> table.render(colour))
                .collect(Collectors.joining("\n"));
    }

    static String goal(String key, boolean highest) {
        return (highest ? "highest " : "lowest ") + key;
    }

    private static Stream<Table> alone(String key, String goal, Tuning tuning) {
        Trial best = tuning.best();
        Table verdict = new Table("ll")
                .row(verdict(tuning), Tone.STRONG.of(best.report().name() + ": " + outcome(key, goal, tuning)))
                .row(Cell.EMPTY, Cell.faint(grounds(tuning)));
        return Stream.of(
                verdict, ExpectationsTable.of(best.report().expectations()), tried(tuning), notes(key, tuning));
    }

    static Cell verdict(Tuning tuning) {
        return tuning.found() ? Tone.GOOD.of("FOUND") : Tone.BAD.of("NONE");
    }

    static String outcome(String key, String goal, Tuning tuning) {
        return tuning.found()
                ? "the " + goal + " is " + tuning.best().value()
                : "no " + key + " was found: " + reason(tuning);
    }

    static String grounds(Tuning tuning) {
        Trial best = tuning.best();
        if (tuning.outcome() == Tuning.Outcome.CHANGED_NOTHING) {
            return "both ends of the range played alike, in " + evidence(best);
        }
        String edge = tuning.lastFailure()
                .map(trial -> "; " + trial.value() + " fails beyond chance")
                .orElse("");
        return tuning.found()
                ? "confirmed by " + evidence(best) + edge
                : "the best seen is " + best.value() + ", in " + evidence(best);
    }

    static Table notes(String key, Tuning tuning) {
        Table notes = new Table("ll");
        TuneNotes.of(key, tuning).forEach(note -> notes.row(Tone.DOUBTFUL.of("Note"), Cell.plain(note)));
        return notes;
    }

    private static String evidence(Trial trial) {
        return Figures.counted(trial.report().runs(), "run") + " with seed "
                + trial.report().seed();
    }

    private static String reason(Tuning tuning) {
        if (tuning.outcome() == Tuning.Outcome.CHANGED_NOTHING) {
            return "it changed nothing";
        }
        return tuning.outcome() == Tuning.Outcome.UNREACHABLE ? "unreachable" : "too few runs";
    }

    /** Neighbours that fared alike share a row. */
    static Table tried(Tuning tuning) {
        Table table = new Table("lrl").heading("Tried", List.of("values"));
        List<Trial> trials = tuning.trials();
        for (int from = 0, to; from < trials.size(); from = to) {
            Trial first = trials.get(from);
            to = from + 1;
            while (to < trials.size() && fate(trials.get(to)).equals(fate(first))) {
                to++;
            }
            String values =
                    first.value() + (to - from > 1 ? " to " + trials.get(to - 1).value() : "");
            table.row(Cell.plain("  " + values), Cell.plain(Figures.count(to - from)), fate(first));
        }
        return table;
    }

    private static Cell fate(Trial trial) {
        String where = trial.fresh() ? "on a fresh seed, " : "";
        String runs = Figures.counted(trial.report().runs(), "run");
        String lines = trial.obstacles().stream()
                .map(Judgement::expectation)
                .map(TuneNotes::rule)
                .sorted()
                .collect(Collectors.joining("; "));
        if (!trial.report().violations().isEmpty()) {
            return Tone.BAD.of("✗ " + where + "an invariant broke");
        }
        return switch (trial.verdict()) {
            case HOLDS -> Tone.GOOD.of("✓ " + where + "holds");
            case UNDECIDED -> Tone.DOUBTFUL.of("? " + where + "not proven in " + runs + ": " + lines);
            case FAILS -> Tone.BAD.of("✗ " + where + "fails: " + lines);
        };
    }

    static Table cases(String goal, List<Answer> answers) {
        List<String> keys = List.copyOf(answers.get(0).variant().settings().keySet());
        Table table = new Table("l".repeat(keys.size() + 2));
        List<Cell> heading = new ArrayList<>(keys.stream().map(Cell::faint).toList());
        heading.addAll(List.of(Tone.STRONG.of(goal), Cell.faint("evidence")));
        table.row(heading);
        for (Answer answer : answers) {
            List<Cell> row = new ArrayList<>();
            keys.forEach(key -> row.add(Cell.plain(answer.variant().shown(key))));
            row.addAll(answer.tuning().map(TuneSummary::result).orElse(List.of(Cell.faint(Variant.NOT_APPLICABLE))));
            table.row(row);
        }
        return table;
    }

    private static List<Cell> result(Tuning tuning) {
        return tuning.found()
                ? List.of(Tone.GOOD.of(tuning.best().value()), Cell.faint("confirmed by " + evidence(tuning.best())))
                : List.of(Tone.BAD.of("none"), Cell.plain(reason(tuning)));
    }

    static Table notes(String key, List<Answer> answers) {
        Table table = new Table("ll");
        for (Answer answer : answers) {
            List<String> notes = new ArrayList<>();
            Optional<Tuning> tuning = answer.tuning();
            tuning.ifPresent(done -> notes.addAll(TuneNotes.of(key, done)));
            answer.variant().unusedRules().forEach(rule -> notes.add("'" + rule + "' is n/a"));
            String label = String.join(", ", answer.variant().settings().values());
            notes.forEach(note -> table.row(Tone.DOUBTFUL.of("Note"), Cell.plain(label + ": " + note)));
        }
        return table;
    }
}
