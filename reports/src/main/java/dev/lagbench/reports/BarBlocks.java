package dev.lagbench.reports;

import dev.lagbench.measure.Metric;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.html.PlotValues;
import dev.lagbench.study.Report;
import dev.lagbench.study.Stat;
import dev.lagbench.study.Statistics;
import java.util.ArrayList;
import java.util.List;

/** Causes and groups as bars. */
final class BarBlocks {
    private BarBlocks() {}

    static List<PageData> causes(Statistics statistics) {
        List<PageData> blocks = cards(statistics, CausesTable.happened(statistics));
        String none = CausesTable.none(statistics);
        if (!none.isEmpty()) {
            blocks.addAll(PlotValues.text(Cell.faint("The runs had " + none + ".")));
        }
        return blocks;
    }

    static List<PageData> cards(Statistics statistics, List<Metric.Counter> counters) {
        List<PageData> cards = new ArrayList<>();
        List<PageData> undivided = new ArrayList<>();
        for (Metric.Counter counter : counters) {
            List<Metric.Counter> parts = CausesTable.parts(statistics, counter);
            (parts.isEmpty() ? undivided : cards).add(cause(statistics, counter, parts));
        }
        List<PageData> blocks = new ArrayList<>(block(cards));
        blocks.addAll(block(undivided));
        return blocks;
    }

    private static PageData cause(Statistics statistics, Metric.Counter whole, List<Metric.Counter> parts) {
        long count = statistics.count(whole);
        List<PageData> bars = new ArrayList<>();
        for (Metric.Counter part : parts) {
            long own = statistics.count(part);
            bars.add(bar(
                            part.name().substring(whole.name().length() + 1),
                            (double) own / (double) Math.max(1, count),
                            Figures.total(statistics, part))
                    .with("help", CausesTable.help(whole, part))
                    .with("overlaps", !part.addsUp()));
        }
        String detail = Figures.of(statistics, whole, Stat.PER_MINUTE) + " per player-minute";
        if (whole.base() != null) {
            detail = Figures.of(statistics, whole, Stat.RATE) + " " + Figures.ofBase(statistics, whole.base()) + "; "
                    + detail;
        }
        return card(whole.name(), Figures.total(statistics, whole), detail, bars);
    }

    /** A card for each of the main figures that some group has, with a bar for each group. */
    static List<PageData> groups(List<Report.Group> all) {
        if (all.size() < 2) {
            return List.of();
        }
        List<Report.Group> groups = all.subList(0, Math.min(GroupsTable.MOST_GROUPS, all.size()));
        List<PageData> cards = new ArrayList<>();
        for (GroupsTable.GroupFigure column : GroupsTable.columns(groups)) {
            Metric metric = column.metric();
            Stat stat = column.stat();
            double most = groups.stream()
                    .mapToDouble(group -> group.statistics().value(metric, stat).orElse(0))
                    .max()
                    .orElse(0);
            List<PageData> bars = new ArrayList<>();
            for (Report.Group group : most > 0 ? groups : List.<Report.Group>of()) {
                Statistics own = group.statistics();
                String interval = own.interval(metric, stat)
                        .map(bounds -> "; 95% interval " + Figures.of(bounds, metric, stat, Figures.DIGITS))
                        .orElse("");
                bars.add(bar(group.name(), own.value(metric, stat).orElse(0) / most, Figures.of(own, metric, stat))
                        .with("series", bars.size() + 1)
                        .with("help", Figures.counted(group.players(), "player") + interval));
            }
            if (!bars.isEmpty()) {
                cards.add(card(metric.name() + "." + stat.key(), "", "", bars));
            }
        }
        List<PageData> blocks = new ArrayList<>(block(cards));
        if (groups.size() < all.size()) {
            blocks.addAll(PlotValues.text(GroupsTable.leftOut(all)));
        }
        return blocks;
    }

    private static PageData bar(String name, double share, String text) {
        return new PageData()
                .with("name", name)
                .with("share", share)
                .with("text", text)
                .with("overlaps", false);
    }

    private static PageData card(String name, String headline, String detail, List<PageData> bars) {
        return new PageData()
                .with("name", name)
                .with("headline", headline)
                .with("detail", detail)
                .with("bars", bars);
    }

    private static List<PageData> block(List<PageData> cards) {
        return cards.isEmpty() ? List.of() : List.of(PageData.block("bars").with("cards", cards));
    }
}
