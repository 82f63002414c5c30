package dev.lagbench.reports;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.study.Stat;
import dev.lagbench.study.Statistics;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What went wrong, each kind with its causes, largest first; and the other counters that are watched. */
final class CausesTable {
    private static final int BAR = 8;

    private CausesTable() {}

    static Table of(Statistics statistics) {
        List<Metric.Counter> happened = happened(statistics);
        if (happened.isEmpty()) {
            return new Table("ll").row(Tone.STRONG.of("What went wrong"), Cell.plain(none(statistics)));
        }
        Table table = rows("What went wrong", statistics, happened);
        return none(statistics).isEmpty()
                ? table
                : table.row(Cell.EMPTY, Cell.EMPTY, Cell.EMPTY, Cell.faint(none(statistics)));
    }

    static Table others(Statistics statistics) {
        return rows("Also counted", statistics, otherCounters(statistics));
    }

    private static Table rows(String title, Statistics statistics, List<Metric.Counter> counters) {
        Table table = new Table("lrrl").heading(title, List.of("count", "share"));
        for (Metric.Counter counter : counters) {
            table.row(total(statistics, counter));
            parts(statistics, counter).forEach(part -> table.row(part(statistics, counter, part)));
        }
        return table;
    }

    static List<Metric.Counter> happened(Statistics statistics) {
        return statistics.pooled().catalog().faults().stream()
                .filter(fault -> statistics.count(fault) > 0)
                .toList();
    }

    /** The broad faults that never happened, as in "no timeouts, no rollbacks". */
    static String none(Statistics statistics) {
        return statistics.pooled().catalog().faults().stream()
                .filter(fault -> statistics.count(fault) == 0
                        && (fault.meaning().own() || !fault.name().contains(".")))
                .map(fault -> "no " + fault.name())
                .collect(Collectors.joining(", "));
    }

    /** Signs of progress, costs and the user's own counters, less those that stand under another. */
    static List<Metric.Counter> otherCounters(Statistics statistics) {
        List<Metric.Counter> watched = statistics.pooled().catalog().counters().stream()
                .filter(counter -> counter.meaning().watched())
                .toList();
        return watched.stream()
                .filter(counter -> counter.meaning().role() != Meaning.Role.FAULT
                        && watched.stream().noneMatch(whole -> counter.name().startsWith(whole.name() + ".")))
                .toList();
    }

    /** The help of a refusal's reason would only repeat its name. */
    static String help(Metric.Counter whole, Metric.Counter part) {
        return whole.name().equals(Metrics.REFUSED.name()) ? "" : part.help();
    }

    private static List<Cell> total(Statistics statistics, Metric.Counter counter) {
        String perMinute = Figures.of(statistics, counter, Stat.PER_MINUTE) + " per player-minute";
        Cell name = Cell.plain("  " + counter.name());
        Cell count = Tone.STRONG.of(Figures.total(statistics, counter));
        if (counter.base() == null) {
            return List.of(name, count, Cell.EMPTY, Cell.plain(perMinute));
        }

        return List.of(
                name,
                count,
                Tone.STRONG.of(Figures.of(statistics, counter, Stat.RATE)),
                Cell.plain(Figures.ofBase(statistics, counter.base()) + "; " + perMinute));
    }

    /** Causes come first, then the subsets that overlap them. */
    static List<Metric.Counter> parts(Statistics statistics, Metric.Counter whole) {
        String prefix = whole.name() + ".";
        return statistics.pooled().catalog().counters().stream()
                .filter(part -> part.name().startsWith(prefix) && statistics.count(part) > 0)
                .filter(part -> part.addsUp() || part.name().indexOf('.', prefix.length()) < 0)
                .sorted(Comparator.comparing((Metric.Counter part) -> !part.addsUp())
                        .thenComparingLong(part -> -statistics.count(part)))
                .toList();
    }

    private static List<Cell> part(Statistics statistics, Metric.Counter whole, Metric.Counter part) {
        double share = (double) statistics.count(part) / (double) Math.max(1, statistics.count(whole));
        int filled = (int) Math.min(BAR, Math.max(1, Math.round(share * BAR)));
        String bar = "█".repeat(filled) + "·".repeat(BAR - filled);
        return List.of(
                Cell.plain("    " + part.name().substring(whole.name().length())),
                Cell.plain(Figures.total(statistics, part)),
                Tone.DRAWN.of(bar),
                Cell.faint(help(whole, part)));
    }
}
