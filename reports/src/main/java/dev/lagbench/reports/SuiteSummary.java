package dev.lagbench.reports;

import dev.lagbench.reports.Cell.Tone;
import dev.lagbench.study.Assessment;
import dev.lagbench.study.Difference;
import dev.lagbench.study.Interval;
import dev.lagbench.study.Movement;
import dev.lagbench.study.SettingChange;
import java.util.List;
import java.util.stream.Collectors;

/** What the terminal shows after each scenario's own summary: the gate's findings, then every verdict. */
public final class SuiteSummary {
    public static final String VANISHED =
            "is in the baseline but no longer in its folder; restore it, or run with --update-baseline";

    private static final int MOST_CHANGES = 12;

    private SuiteSummary() {}

    public static String of(Suite suite, boolean colour) {
        if (suite.cases().size() == 1 && suite.gating() == Suite.Gating.NONE) {
            return "";
        }
        StringBuilder text = new StringBuilder();
        StringBuilder verdicts = new StringBuilder();
        for (Suite.Case one : suite.cases()) {
            String name = one.report().name();
            if (one.assessment().isPresent()) {
                text.append('\n')
                        .append(new Table("l")
                                .row(Tone.STRONG.of(name + ", against its baseline"))
                                .render(colour))
                        .append(findings(one, one.assessment().get(), colour));
            }
            verdicts.append(Summary.verdict(suite.passed(one), name + ": " + suite.outcome(one))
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
        return text + "\n" + verdicts + suite.tally() + "\n";
    }

    /** A command stays on one line, so that it can be pasted. */
    static String findings(Suite.Case one, Assessment assessment, boolean colour) {
        StringBuilder text = new StringBuilder();
        for (Assessment.Regression regression : assessment.regressions()) {
            Table table = new Table("ll").row(Tone.BAD.of("  Worse  "), Cell.plain(sentence(regression.movement())));
            regression
                    .cause()
                    .ifPresent(cause -> table.row(
                            Cell.EMPTY, Cell.plain("cause: " + cause.guard().name() + " " + fromTo(cause))));
            text.append(table.render(colour))
                    .append("           ")
                    .append(Terminal.safe(one.command(regression)))
                    .append('\n');
        }
        Table rest = new Table("ll");
        assessment.improvements().forEach(better -> rest.row(Tone.GOOD.of("  Better "), Cell.plain(sentence(better))));
        context(assessment).rows().forEach(rest::row);
        return text + rest.render(colour);
    }

    /** The settings that changed, what could not be compared, and the least that would have been caught. */
    static Table context(Assessment assessment) {
        Table rest = new Table("ll");
        List<SettingChange> changes = assessment.changes();
        changes.stream()
                .limit(MOST_CHANGES)
                .forEach(change -> rest.row(
                        Tone.DOUBTFUL.of("  Changed"),
                        Cell.plain(change.key() + ": " + change.before() + " → " + change.after())));
        if (changes.size() > MOST_CHANGES) {
            rest.row(Cell.EMPTY, Cell.faint("and " + (changes.size() - MOST_CHANGES) + " more, which --json lists"));
        }
        if (!assessment.uncompared().isEmpty()) {
            rest.row(
                    Tone.DOUBTFUL.of("  Skipped"),
                    Cell.plain("measured on one side only: " + String.join(", ", assessment.uncompared())));
        }
        String catches =
                assessment.sensitivity().stream().map(SuiteSummary::smallest).collect(Collectors.joining(", "));
        rest.row(Cell.faint("  Catches"), Cell.faint(catches.isEmpty() ? "nothing: no metric is gated" : catches));
        return rest;
    }

    static String sentence(Movement movement) {
        return label(movement) + " " + fromTo(movement) + " (" + change(movement) + ")";
    }

    static String label(Movement movement) {
        return (movement.group() == null ? "" : movement.group() + ": ")
                + movement.guard().name();
    }

    static String fromTo(Movement movement) {
        return Figures.of(movement.difference().before(), movement.guard()) + " → "
                + Figures.of(movement.difference().after(), movement.guard());
    }

    /** As in "+20%; 95% interval +12% to +28%". */
    static String change(Movement movement) {
        Difference difference = movement.difference();
        if (difference.before() == 0) {
            return "up from zero";
        }
        Interval interval = difference.interval(0.95);
        return signed(difference.relative()) + "; 95% interval " + signed(interval.low() / difference.before()) + " to "
                + signed(interval.high() / difference.before());
    }

    private static String signed(double share) {
        if (share == Double.POSITIVE_INFINITY) {
            return "unbounded";
        }
        return share < 0 ? "-" + Figures.percent(Math.min(1, -share), 2) : "+" + Figures.percent(share, 2);
    }

    private static String smallest(Assessment.Sensitivity least) {
        String name = least.guard().name();
        if (!Double.isFinite(least.rise())) {
            return name + " never";
        }
        if (least.before() > 0) {
            return name + " " + signed(least.rise() / least.before());
        }
        return name + " " + (least.rise() == 0 ? "any" : "0→" + Figures.of(least.rise(), least.guard()));
    }
}
