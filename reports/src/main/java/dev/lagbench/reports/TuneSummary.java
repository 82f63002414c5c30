package dev.lagbench.reports;

import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.tune.Trial;
import dev.lagbench.analysis.tune.TuneAnswer;
import dev.lagbench.analysis.tune.Tuning;
import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Folded;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The document of a tuning: one answer with its evidence, or a row for each case. */
public final class TuneSummary {
    private TuneSummary() {}

    public static Document of(
            String name, String key, boolean highest, List<TuneAnswer> answers, TunePlots.TrialRecorder recorder) {
        String goal = (highest ? "highest " : "lowest ") + key;
        List<Section> plots = new TunePlots(key, answers).sections(recorder);
        TuneAnswer first = answers.get(0);
        return first.variant().settings().isEmpty()
                ? oneAnswer(key, goal, first, plots)
                : manyAnswers(name, key, goal, answers, plots);
    }

    private static Document oneAnswer(String key, String goal, TuneAnswer answer, List<Section> plots) {
        Tuning tuning = answer.tuning().orElseThrow();
        Trial best = tuning.best();
        Section evidence = Section.of(
                "At " + TunedValue.of(key, best),
                "",
                ExpectationsTable.of(best.report().expectations()),
                new Folded("Every value tried", tried(tuning)),
                notes(TuneNotes.of(key, answer)));
        return new Document(
                        tuning.found() ? Badge.FOUND : Badge.NONE,
                        best.report().name(),
                        tuning.found()
                                ? "the " + goal + " is " + TunedValue.of(key, best)
                                : "no " + key + " was found: " + reason(tuning),
                        grounds(key, tuning),
                        Document.Headline.FULL,
                        Stream.concat(Stream.of(evidence), plots.stream()).toList())
                .because(TuneNotes.why(key, tuning));
    }

    private static Document manyAnswers(
            String name, String key, String goal, List<TuneAnswer> answers, List<Section> plots) {
        List<Tuning> tuned =
                answers.stream().flatMap(answer -> answer.tuning().stream()).toList();
        long found = tuned.stream().filter(Tuning::found).count();
        Section rows = Section.of(
                "Answers", "", cases(key, goal, answers), reasons(key, answers), notes(notesOfCases(key, answers)));
        return new Document(
                Badge.of(answers.stream().allMatch(TuneAnswer::passed)),
                name,
                "the " + goal + " was found in " + found + " of " + Figures.counted(tuned.size(), "case"),
                "",
                Document.Headline.NONE,
                Stream.concat(Stream.of(rows), plots.stream()).toList());
    }

    /** Only a page has room for these. */
    private static ContentBlock reasons(String key, List<TuneAnswer> answers) {
        List<Note> reasons = answers.stream()
                .flatMap(answer -> answer.tuning().filter(Tuning::found).stream()
                        .map(tuning -> Note.of(Tone.STRONG, label(answer), TuneNotes.why(key, tuning))))
                .toList();
        return new ContentBlock.Illustrated(List.of(), List.of(new Notes(reasons)));
    }

    private static String label(TuneAnswer answer) {
        return String.join(", ", answer.variant().settings().values());
    }

    private static String grounds(String key, Tuning tuning) {
        Trial best = tuning.best();
        if (tuning.outcome() == Tuning.Outcome.CHANGED_NOTHING) {
            return "both ends of the range played alike, in " + evidence(best);
        }
        String edge = tuning.lastFailure()
                .map(trial -> "; " + TunedValue.of(key, trial) + " clearly fails")
                .orElse("");
        return tuning.found()
                ? "confirmed by " + evidence(best) + edge
                : "the best seen is " + TunedValue.of(key, best) + ", in " + evidence(best);
    }

    private static Notes notes(List<String> sentences) {
        return new Notes(sentences.stream()
                .map(note -> Note.of(Tone.DOUBTFUL, "Note", note))
                .toList());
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
    private static Table tried(Tuning tuning) {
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
                .map(ExpectationsTable::rule)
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

    private static Table cases(String tuned, String goal, List<TuneAnswer> answers) {
        List<String> keys = List.copyOf(answers.get(0).variant().settings().keySet());
        Table table = new Table("l".repeat(keys.size() + 2));
        List<Cell> heading = new ArrayList<>(keys.stream().map(Cell::faint).toList());
        heading.addAll(List.of(Tone.STRONG.of(goal), Cell.faint("evidence")));
        table.row(heading);
        for (TuneAnswer answer : answers) {
            List<Cell> row = new ArrayList<>();
            keys.forEach(key -> row.add(Cell.plain(answer.variant().shown(key))));
            row.addAll(answer.tuning()
                    .map(tuning -> result(tuned, tuning))
                    .orElse(List.of(Cell.faint(Variant.NOT_APPLICABLE))));
            table.row(row);
        }
        return table;
    }

    private static List<Cell> result(String key, Tuning tuning) {
        return tuning.found()
                ? List.of(
                        Tone.GOOD.of(TunedValue.of(key, tuning.best())),
                        Cell.faint("confirmed by " + evidence(tuning.best())))
                : List.of(Tone.BAD.of("none"), Cell.plain(reason(tuning)));
    }

    private static List<String> notesOfCases(String key, List<TuneAnswer> answers) {
        List<String> notes = new ArrayList<>();
        for (TuneAnswer answer : answers) {
            String label = label(answer) + ": ";
            TuneNotes.of(key, answer).forEach(note -> notes.add(label + note));
            answer.variant().unusedRules().forEach(rule -> notes.add(label + "'" + rule + "' is n/a"));
        }
        return notes;
    }
}
