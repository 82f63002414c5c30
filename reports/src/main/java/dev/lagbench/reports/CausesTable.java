package dev.lagbench.reports;

import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Notes;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Note;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.html.BarCharts;
import dev.lagbench.reports.html.PageData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What went wrong, each kind with its causes, largest first; and the other counters that are watched. Each counter is
 * some rows of a table, and on a page a card of bars.
 */
final class CausesTable {
    private static final int BAR = 8;

    private final Statistics statistics;
    private final Table table;
    private final List<ContentBlock> charts = new ArrayList<>();

    private CausesTable(String title, Statistics statistics, List<Metric.Counter> counters) {
        this.statistics = statistics;
        this.table = new Table("lrrl").heading(title, List.of("count", "share"));
        List<PageData> divided = new ArrayList<>();
        List<PageData> undivided = new ArrayList<>();
        for (Metric.Counter counter : counters) {
            List<Metric.Counter> parts = parts(counter);
            (parts.isEmpty() ? undivided : divided).add(add(counter, parts));
        }
        charts.addAll(BarCharts.of(divided));
        charts.addAll(BarCharts.of(undivided));
    }

    static Section faults(Statistics statistics) {
        String title = "What went wrong";
        List<Metric.Counter> happened = statistics.pooled().catalog().faults().stream()
                .filter(fault -> statistics.count(fault) > 0)
                .toList();
        CausesTable causes = new CausesTable(title, statistics, happened);
        String none = none(statistics);
        if (!none.isEmpty()) {
            causes.table.row(Cell.EMPTY, Cell.EMPTY, Cell.EMPTY, Cell.faint(none));
            causes.charts.add(new Paragraph(Cell.faint("The runs had " + none + ".")));
        }
        ContentBlock text = happened.isEmpty() ? new Notes(List.of(Note.of(Tone.STRONG, title, none))) : causes.table;
        return Section.of(
                title,
                "Totals of all runs. Solid bars add up to their total; striped ones overlap.",
                new Illustrated(List.of(text), causes.charts));
    }

    static Section others(Statistics statistics) {
        String title = "Also counted";
        CausesTable others = new CausesTable(title, statistics, otherCounters(statistics));
        return Section.of(
                title,
                "Signs of progress, costs, and your own counters.",
                new Illustrated(List.of(others.table), others.charts));
    }

    /** The broad faults that never happened, as in "no timeouts, no rollbacks". */
    private static String none(Statistics statistics) {
        return statistics.pooled().catalog().faults().stream()
                .filter(fault -> statistics.count(fault) == 0
                        && (fault.meaning().own() || !fault.name().contains(".")))
                .map(fault -> "no " + fault.name())
                .collect(Collectors.joining(", "));
    }

    /** Signs of progress, costs and the user's own counters, less those that stand under another. */
    private static List<Metric.Counter> otherCounters(Statistics statistics) {
        List<Metric.Counter> watched = statistics.pooled().catalog().counters().stream()
                .filter(counter -> counter.meaning().watched())
                .toList();
        return watched.stream()
                .filter(counter -> counter.meaning().role() != Meaning.Role.FAULT
                        && watched.stream().noneMatch(whole -> counter.name().startsWith(whole.name() + ".")))
                .toList();
    }

    /** Causes come first, then the subsets that overlap them. */
    private List<Metric.Counter> parts(Metric.Counter whole) {
        String prefix = whole.name() + ".";
        return statistics.pooled().catalog().counters().stream()
                .filter(part -> part.name().startsWith(prefix) && statistics.count(part) > 0)
                .filter(part -> part.addsUp() || part.name().indexOf('.', prefix.length()) < 0)
                .sorted(Comparator.comparing((Metric.Counter part) -> !part.addsUp())
                        .thenComparingLong(part -> -statistics.count(part)))
                .toList();
    }

    /** Adds a counter's rows, and returns its card. */
    private PageData add(Metric.Counter whole, List<Metric.Counter> parts) {
        String total = Figures.total(statistics, whole);
        String rate = "";
        String detail = Figures.of(statistics, whole, Stat.PER_MINUTE) + " per player-minute";
        if (whole.base() != null) {
            rate = Figures.of(statistics, whole, Stat.RATE);
            detail = Figures.ofBase(statistics, whole.base()) + "; " + detail;
        }
        table.row(Cell.plain("  " + whole.name()), Tone.STRONG.of(total), Tone.STRONG.of(rate), Cell.plain(detail));
        List<PageData> bars = new ArrayList<>();
        parts.forEach(part -> bars.add(addPart(whole, part)));
        return BarCharts.card(whole.name(), total, (rate + " " + detail).strip(), bars);
    }

    /** For a part that goes by when things happened, this is the share that chance alone would give it. */
    private String shareOfPlay(String part) {
        return statistics
                .pooled()
                .catalog()
                .find(Metrics.PLAY_TIME.name() + "." + part)
                .map(time -> " Such moments were " + Figures.of(statistics, time, Stat.RATE) + " of play.")
                .orElse("");
    }

    /** Adds a part's row, and returns its bar. */
    private PageData addPart(Metric.Counter whole, Metric.Counter part) {
        String name = part.name().substring(whole.name().length() + 1);
        String total = Figures.total(statistics, part);
        // A refusal's reason may share its name with a cause of downtime.
        String help = part.help() + (whole.name().equals(Metrics.REFUSED.name()) ? "" : shareOfPlay(name));
        double share = (double) statistics.count(part) / (double) Math.max(1, statistics.count(whole));
        int filled = (int) Math.min(BAR, Math.max(1, Math.round(share * BAR)));
        String bar = "█".repeat(filled) + "·".repeat(BAR - filled);
        table.row(Cell.plain("    ." + name), Cell.plain(total), Tone.DRAWN.of(bar), Cell.faint(help));
        return BarCharts.bar(name, share, total).with("help", help).with("overlaps", !part.addsUp());
    }
}
