package dev.lagbench.reports;

import dev.lagbench.measure.Catalog;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.Cell.Tone;
import dev.lagbench.study.Stat;
import dev.lagbench.study.Statistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What went wrong, each kind with its causes, largest first. */
final class CausesTable {
    /** The counters that the player feels. */
    static final List<Metric.Counter> FELT = List.of(Metrics.TIMEOUTS, Metrics.ROLLBACKS, Metrics.CORRECTIONS);

    private static final List<Metric.Counter> SHOWN = List.of(
            Metrics.ROLLBACKS,
            Metrics.TIMEOUTS,
            Metrics.REFUSED,
            Metrics.CORRECTIONS,
            Metrics.SNAPS,
            Metrics.RAN_LATE,
            Metrics.APPLIED_TWICE,
            Metrics.INPUTS_LOST,
            Metrics.INPUTS_LATE,
            Metrics.HISTORY_FULL,
            Metrics.PROTOCOL_ERRORS,
            Metrics.UNREACHED);
    private static final int BAR = 8;

    private CausesTable() {}

    static Table of(Statistics statistics) {
        Table table = new Table("lrrl").heading("What went wrong", List.of("count", "share"));
        List<String> none = new ArrayList<>();
        for (Metric.Counter counter : counters(statistics)) {
            if (statistics.count(counter) > 0) {
                table.row(total(statistics, counter));
                parts(statistics, counter).forEach(part -> table.row(part(statistics, counter, part)));
            } else if (isFelt(counter)) {
                none.add(counter.name());
            }
        }
        if (table.size() == 1) {
            return new Table("ll")
                    .row(
                            Tone.STRONG.of("What went wrong"),
                            Cell.plain(none.isEmpty() ? "nothing" : "no " + String.join(", no ", none)));
        }
        none.forEach(name -> table.row(Cell.plain("  " + name), Cell.plain("0")));
        return table;
    }

    /** The catalog's own, since a model may give a counter another base. */
    static List<Metric.Counter> counters(Statistics statistics) {
        Catalog catalog = statistics.pooled().catalog();
        List<Metric.Counter> counters = new ArrayList<>();
        for (Metric.Counter shown : SHOWN) {
            if (catalog.find(shown.name()).orElse(null) instanceof Metric.Counter own) {
                counters.add(own);
            }
        }
        return counters;
    }

    static boolean isFelt(Metric.Counter counter) {
        return FELT.stream().anyMatch(felt -> felt.name().equals(counter.name()));
    }

    /** The help of a refusal's reason would only repeat its name. */
    static String help(Metric.Counter whole, Metric.Counter part) {
        return whole.name().equals(Metrics.REFUSED.name()) ? "" : part.help();
    }

    private static List<Cell> total(Statistics statistics, Metric.Counter counter) {
        String perMinute = Figures.of(statistics, counter, Stat.PER_MINUTE) + " per player-minute";
        Cell name = Cell.plain("  " + counter.name());
        Cell count = Tone.STRONG.of(Figures.count(statistics.count(counter)));
        if (counter.base() == null) {
            return List.of(name, count, Cell.EMPTY, Cell.plain(perMinute));
        }
        String base = Figures.count(statistics.pooled().count(counter.base())) + " " + counter.base();
        return List.of(
                name,
                count,
                Tone.STRONG.of(Figures.of(statistics, counter, Stat.RATE)),
                Cell.plain("of " + base + "; " + perMinute));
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
        double share = (double) statistics.count(part) / (double) statistics.count(whole);
        int filled = (int) Math.min(BAR, Math.max(1, Math.round(share * BAR)));
        String bar = "█".repeat(filled) + "·".repeat(BAR - filled);
        return List.of(
                Cell.plain("    " + part.name().substring(whole.name().length())),
                Cell.plain(Figures.count(statistics.count(part))),
                Tone.DRAWN.of(bar),
                Cell.faint(help(whole, part)));
    }
}
