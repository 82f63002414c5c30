package dev.lagbench.reports;

import dev.lagbench.analysis.gate.Assessment;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.analysis.gate.GatePower;
import dev.lagbench.analysis.gate.Movement;
import dev.lagbench.analysis.gate.SettingChange;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Trend;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock.Findings;
import dev.lagbench.reports.document.ContentBlock.RegressionRow;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Note;
import dev.lagbench.results.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the gate found in one scenario, as labelled sentences. The terminal, the pages and the CI files all show these. */
public final class GateFindings {
    private static final int MOST_CHANGES = 12;
    private static final int MOST_EXAMPLES = 3;
    private static final String UPDATE = "run with --update-baseline";

    private final Suite.ScenarioResult one;
    private final List<Note> findings = new ArrayList<>();

    private GateFindings(Suite.ScenarioResult one) {
        this.one = one;
        one.gate().ifPresent(this::gather);
    }

    /** The title may be empty. */
    public static Findings of(Suite.ScenarioResult one, String title) {
        return new Findings(
                title,
                new GateFindings(one).findings,
                one.regressions().stream()
                        .map(regression -> row(one, regression))
                        .toList());
    }

    /** The first finding that fails the gate, in a sentence or two. */
    static Optional<String> firstFailure(Suite.ScenarioResult one) {
        return new GateFindings(one)
                .findings.stream()
                        .filter(note -> note.label().tone() == Tone.BAD)
                        .map(note -> note.words().text())
                        .findFirst();
    }

    private static RegressionRow row(Suite.ScenarioResult one, Assessment.Regression regression) {
        Movement worse = regression.movement();
        return new RegressionRow(
                label(worse),
                fromTo(worse),
                change(worse),
                regression.cause().map(grown -> grown.guard().name()).orElse(""),
                regression.cause().map(GateFindings::fromTo).orElse(""),
                one.worstRun(regression),
                one.command(regression));
    }

    private void say(Tone tone, String label, String sentence) {
        findings.add(Note.of(tone, label, sentence));
    }

    private void gather(Gate.Outcome gate) {
        if (!gate.violations().isEmpty() && one.report().violations().isEmpty()) {
            Violation first = gate.violations().get(0);
            findings.add(Summary.broken(first));
            suggest(one.command(first.run()));
        }
        gate.assessment().ifPresent(found -> {
            found.regressions().forEach(this::regression);
            found.others()
                    .forEach(move ->
                            say(move.trend() == Trend.BETTER ? Tone.GOOD : Tone.PLAIN, word(move), sentence(move)));
            found.unclear()
                    .forEach(move -> say(
                            Tone.DOUBTFUL,
                            "Unclear",
                            label(move) + " " + fromTo(move)
                                    + ": this fault is new, but too rare to tell from chance."));
            unjudged(found);
            changes(found.changes());
        });
        if (gate.assessment().isEmpty() && !one.updates()) {
            say(
                    Tone.BAD,
                    "Missing",
                    "This scenario has no baseline, so nothing was compared. To save one, " + UPDATE + ".");
        }
        gate.shortfall().ifPresent(this::shortfall);
        runs(gate);
    }

    private void regression(Assessment.Regression regression) {
        Movement move = regression.movement();
        say(Tone.BAD, word(move), sentence(move));
        regression
                .cause()
                .ifPresent(
                        cause -> say(Tone.PLAIN, "", "cause: " + cause.guard().name() + " " + fromTo(cause)));
        if (move.guard().metric().meaning().better() == Metric.Better.UNDECLARED) {
            say(
                    Tone.PLAIN,
                    "",
                    "It fails either way until you declare which is better: add \"better\": \"lower\", \"higher\" or"
                            + " \"neither\" to the metric, or in Java call .better(Metric.Better.LOWER) on it.");
        }
        suggest(one.command(regression));
    }

    /** A run that does not repeat cannot be played again to be explained. */
    private void suggest(String command) {
        if (one.report().repeatable()) {
            findings.add(Note.command(command));
        }
    }

    private void unjudged(Assessment found) {
        if (!found.missing().isEmpty()) {
            say(
                    Tone.BAD,
                    "Missing",
                    "The baseline measured " + String.join(", ", found.missing())
                            + ", and these runs measured little or none of it. Either a report has stopped or that part of the game did not play."
                            + (one.updates() ? "" : " If this is meant, " + UPDATE + "."));
        }
        if (!found.unjudged().isEmpty() && !one.updates()) {
            say(
                    found.blind() ? Tone.BAD : Tone.DOUBTFUL,
                    "Skipped",
                    "The baseline lacks " + String.join(", ", found.unjudged())
                            + (found.blind() ? ", so it cannot show that this change is harmless" : "")
                            + ". To add what it lacks, " + UPDATE + ".");
        }
        if (!found.outdated().isEmpty() && !one.updates()) {
            say(
                    Tone.DOUBTFUL,
                    "Skipped",
                    "An earlier Lagbench counted " + String.join(", ", found.outdated())
                            + " differently in this baseline. To gate that again, " + UPDATE + ".");
        }
    }

    private void changes(List<SettingChange> changes) {
        changes.stream()
                .limit(MOST_CHANGES)
                .forEach(change ->
                        say(Tone.DOUBTFUL, "Changed", change.key() + ": " + change.before() + " → " + change.after()));
        if (changes.size() > MOST_CHANGES) {
            say(Tone.PLAIN, "", "and " + (changes.size() - MOST_CHANGES) + " more, which --json lists");
        }
    }

    private void shortfall(GatePower.Shortfall shortfall) {
        String needed = Integer.toString(shortfall.needed());
        say(
                one.updates() ? Tone.DOUBTFUL : Tone.BAD,
                "Too few",
                "To catch a doubling of " + shortfall.guard().metric().name()
                        + ", the gate needs about " + Figures.counted(shortfall.needed(), "run") + ", and it has "
                        + Figures.count(shortfall.available())
                        + (one.updates() ? ", so a change that alters the results may not pass" : "")
                        + ". Update and check the baseline with --max-runs " + needed + ", or play shards with --runs "
                        + needed + ".");
    }

    private void runs(Gate.Outcome gate) {
        String played = Figures.counted(gate.baseline().runs(), "run");
        if (one.updates()) {
            say(Tone.FAINT, "Runs", "The new baseline has " + played + ".");
            return;
        }
        gate.assessment()
                .ifPresent(found -> say(
                        Tone.FAINT,
                        "Runs",
                        "The check played " + played
                                + (found.identical() ? ", with exactly the baseline's results. " : ". ")
                                + catches(found)));
    }

    /** A few of the faults that the baseline has, each with the least rise that would hardly ever get through. */
    private static String catches(Assessment found) {
        if (found.sensitivity().isEmpty()) {
            return "No metric is gated.";
        }
        List<Assessment.Sensitivity> faults = found.sensitivity().stream()
                .filter(least -> least.guard().metric().meaning().role() == Meaning.Role.FAULT
                        && Double.isFinite(least.rise())
                        && (least.guard().stat() != Stat.RATE || least.before() + least.rise() <= 1))
                .toList();
        boolean any = faults.stream().anyMatch(least -> least.before() > 0);
        String examples = faults.stream()
                .filter(least -> any
                        ? least.before() > 0
                        : !Metrics.countsTime(least.guard().metric()))
                .limit(MOST_EXAMPLES)
                .map(least -> least.guard().name() + " rose from " + Figures.of(least.before(), least.guard()) + " to "
                        + Figures.of(least.before() + least.rise(), least.guard()))
                .collect(Collectors.joining(", or if "));
        return examples.isEmpty()
                ? ""
                : "With the baseline's " + Figures.counted(found.baselineRuns(), "run")
                        + ", the gate would fail 19 times in 20 if " + examples + ".";
    }

    private static String word(Movement move) {
        String word = move.trend().words();
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    public static String sentence(Movement movement) {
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
        boolean bounded = Double.isFinite(interval.low()) && Double.isFinite(interval.high());
        if (difference.relative() >= 9) {
            return Figures.count(Math.round(1 + difference.relative())) + " times as much";
        }
        return signed(difference.relative())
                + (bounded
                        ? "; 95% interval " + signed(interval.low() / difference.before()) + " to "
                                + signed(interval.high() / difference.before())
                        : "");
    }

    private static String signed(double share) {
        return share < 0 ? "-" + Figures.percent(Math.min(1, -share), 2) : "+" + Figures.percent(share, 2);
    }
}
