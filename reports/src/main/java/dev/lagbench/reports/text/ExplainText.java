package dev.lagbench.reports.text;

import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.reports.Explanation;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.results.Results;
import dev.lagbench.results.Violation;
import dev.lagbench.results.Wording;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains a run to a person. Users' text in it cannot act on the terminal. */
public final class ExplainText implements Explanation {
    private static final int TIMES_LISTED = 4;

    /** The first of some incidents that repeat one another, and a little about the rest. */
    private static final class Fold {
        final List<Incident> first;
        final List<Incident> next = new ArrayList<>();
        long more;
        double furthest;

        Fold(List<Incident> first) {
            this.first = first;
        }
    }

    private final PrintStream out;
    private final Heading heading;
    private final boolean folding;
    private final boolean colour;
    private final boolean severalGroups;
    private final Map<String, Fold> folds = new LinkedHashMap<>();
    private final Map<Incident.Kind, Map<String, Long>> counts = new TreeMap<>();
    /** The incidents that share one chain, such as a timeout with its rollback and its correction. */
    private List<Incident> episode = new ArrayList<>();

    public ExplainText(PrintStream out, Heading heading, boolean folding, boolean colour) {
        this.out = out;
        this.heading = heading;
        this.folding = folding;
        this.colour = colour;
        this.severalGroups = Set.copyOf(heading.groups()).size() > 1;
        String which = heading.worst() && heading.runs() > 1 ? ", the worst" : "";
        line(Cell.Tone.STRONG.of(heading.scenario() + ": run " + heading.run() + " of " + heading.runs() + which));
    }

    @Override
    public void add(Incident incident) {
        counts.computeIfAbsent(incident.kind(), kind -> new TreeMap<>()).merge(incident.cause(), 1L, Long::sum);
        if (!episode.isEmpty() && !continues(episode.get(episode.size() - 1), incident)) {
            closeEpisode();
        }
        episode.add(incident);
    }

    private static boolean continues(Incident last, Incident next) {
        return last.player() == next.player()
                && last.kind().compareTo(next.kind()) < 0
                && last.facts().equals(next.facts());
    }

    private void closeEpisode() {
        if (folding) {
            fold();
        } else {
            print(episode);
        }
        episode = new ArrayList<>();
    }

    private void fold() {
        Incident first = episode.get(0);
        Fold fold = folds.putIfAbsent(headline(episode) + "\n" + group(first), new Fold(episode));
        if (fold != null) {
            fold.furthest = Math.max(fold.furthest, first.metres());
            if (fold.more++ < TIMES_LISTED) {
                fold.next.add(first);
            }
        }
    }

    private String group(Incident incident) {
        return severalGroups ? " (" + heading.groups().get(incident.player() - 1) + ")" : "";
    }

    private static String headline(List<Incident> incidents) {
        return incidents.get(0).title() + " ["
                + incidents.stream()
                        .map(each -> each.kind().key() + ": " + each.cause())
                        .collect(Collectors.joining(", "))
                + "]";
    }

    private void print(List<Incident> incidents) {
        Incident first = incidents.get(0);
        out.print("\n");
        line(Cell.Tone.STRONG.of(
                Wording.time(first.at()) + "  player " + first.player() + group(first) + ": " + headline(incidents)));
        Table chain = new Table("rl");
        first.facts().forEach(fact -> chain.row(Cell.faint("  " + Wording.time(fact.at())), Cell.plain(fact.text())));
        for (Incident incident : incidents) {
            incident.differences()
                    .forEach(difference -> chain.row(Cell.faint("field"), Cell.plain(inWords(difference))));
        }
        incidents.stream()
                .flatMap(incident -> Stream.ofNullable(incident.remedy()))
                .distinct()
                .forEach(remedy -> chain.row(Cell.Tone.GOOD.of("  remedy"), Cell.plain(remedy.text())));
        out.print(TerminalRenderer.of(chain, colour));
    }

    private static String inWords(Incident.Difference difference) {
        return difference.field() + ": had " + difference.predicted() + ", took " + difference.actual() + "; "
                + difference.apart() + " apart, tolerance " + difference.tolerance();
    }

    @Override
    public void finish(long hidden, Results results) {
        if (!episode.isEmpty()) {
            closeEpisode();
        }
        for (Fold fold : folds.values()) {
            print(fold.first);
            if (fold.more > 0) {
                out.print(TerminalRenderer.of(
                        new Table("rl").row(Cell.faint("   again"), Cell.faint(repeats(fold))), colour));
            }
        }
        out.print("\n");
        counts.forEach((kind, causes) -> line(Cell.plain(total(kind, causes))));
        if (counts.isEmpty()) {
            line(Cell.plain(hidden == 0 ? "No timeouts, rollbacks or corrections." : "Nothing matches."));
        }
        if (hidden == 0) {
            alsoCounted(new Statistics(results.total()));
        } else {
            line(Cell.faint("The filters left out " + Figures.counted(hidden, "event") + "."));
        }
        if (folds.values().stream().anyMatch(fold -> fold.more > 0)) {
            line(Cell.faint("Repeats are folded: --all tells each one."));
        }
        Table broken = new Table("ll");
        for (Violation violation : results.violations()) {
            broken.row(
                    Cell.Tone.BAD.of("Broken"),
                    Cell.plain(violation.check() + ", for player " + violation.player() + " at "
                            + Wording.time(violation.atNanos()) + ": " + violation.brief()));
            violation.message().lines().skip(1).forEach(line -> broken.row(Cell.EMPTY, Cell.faint(line)));
        }
        out.print(broken.rows().isEmpty() ? "" : "\n" + TerminalRenderer.of(broken, colour));
    }

    /** What has no events of its own, or whose events do not give its total. */
    private void alsoCounted(Statistics run) {
        Set<String> told =
                counts.keySet().stream().map(kind -> kind.key() + "s").collect(Collectors.toSet());
        String rest = Explanation.counted(run.pooled()).stream()
                .filter(counter -> !told.contains(counter.name())
                        && !counts.getOrDefault(Incident.Kind.FAULT, Map.of()).containsKey(counter.name()))
                .map(counter -> counter.name() + " " + Figures.total(run, counter))
                .collect(Collectors.joining(", "));
        if (!rest.isEmpty()) {
            line(Cell.plain("The run also counted " + rest + "."));
        }
    }

    private String repeats(Fold fold) {
        boolean alone = heading.groups().size() == 1;
        String times = fold.next.stream()
                .map(incident -> Wording.time(incident.at()) + (alone ? "" : " (player " + incident.player() + ")"))
                .collect(Collectors.joining(", "));
        return Figures.counted(fold.more, "more time")
                + (fold.furthest > 0 ? ", by up to " + Wording.length(fold.furthest) : "") + ": " + times
                + (fold.more > TIMES_LISTED ? ", ..." : "");
    }

    private String total(Incident.Kind kind, Map<String, Long> causes) {
        long all = causes.values().stream().mapToLong(Long::longValue).sum();
        String noun = kind == Incident.Kind.DOWNTIME
                ? "stoppage"
                : kind == Incident.Kind.FAULT && counts.size() > 1 ? "other fault" : kind.key();
        return Figures.counted(all, noun) + ": "
                + causes.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .map(cause -> Figures.count(cause.getValue()) + " " + cause.getKey())
                        .collect(Collectors.joining(", "));
    }

    private void line(Cell cell) {
        out.print(TerminalRenderer.of(new ContentBlock.Paragraph(cell), colour));
    }
}
