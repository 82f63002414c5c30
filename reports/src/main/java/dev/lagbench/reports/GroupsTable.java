package dev.lagbench.reports;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.html.BarCharts;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.results.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Groups of players side by side, where there are several. */
final class GroupsTable {
    static final int MOST_GROUPS = 8;

    /** One figure of each group. */
    private record GroupFigure(Metric metric, Stat stat) {
        String name() {
            return metric.name() + "." + stat.key();
        }
    }

    /** As many as fit a terminal beside the round trip. */
    private static final int MOST_FAULTS = 3;

    private GroupsTable() {}

    static Section of(List<ScenarioReport.Group> all) {
        if (all.size() < 2) {
            return Section.of("Groups", "");
        }
        List<ScenarioReport.Group> groups = all.subList(0, Math.min(MOST_GROUPS, all.size()));
        List<GroupFigure> columns = columns(all);
        List<String> names = new ArrayList<>(List.of("players"));
        columns.forEach(column -> names.add(column.name()));
        Table table = new Table("lr" + "r".repeat(MOST_FAULTS + 1)).heading("Groups", names);
        for (ScenarioReport.Group group : groups) {
            List<Cell> row = new ArrayList<>(
                    List.of(Cell.plain("  " + group.name()), Cell.plain(Figures.count(group.players()))));
            columns.forEach(
                    column -> row.add(Cell.plain(Figures.of(group.statistics(), column.metric(), column.stat()))));
            table.row(row);
        }
        List<ContentBlock> charts = new ArrayList<>(BarCharts.of(columns.stream()
                .flatMap(column -> card(column, groups).stream())
                .toList()));
        if (groups.size() < all.size()) {
            table.row(leftOut(all));
            charts.add(new Paragraph(leftOut(all)));
        }
        return Section.of("Groups", "", new Illustrated(List.of(table), charts));
    }

    /** A bar for each group, unless all would be empty. */
    private static Optional<PageData> card(GroupFigure column, List<ScenarioReport.Group> groups) {
        Metric metric = column.metric();
        Stat stat = column.stat();
        double most = groups.stream()
                .mapToDouble(group -> group.statistics().value(metric, stat).orElse(0))
                .max()
                .orElse(0);
        if (most <= 0) {
            return Optional.empty();
        }
        List<PageData> bars = new ArrayList<>();
        for (ScenarioReport.Group group : groups) {
            Statistics own = group.statistics();
            String interval = own.interval(metric, stat)
                    .map(bounds -> "; 95% interval " + Figures.of(bounds, metric, stat, Figures.DIGITS))
                    .orElse("");
            bars.add(
                    BarCharts.bar(group.name(), own.value(metric, stat).orElse(0) / most, Figures.of(own, metric, stat))
                            .with("series", bars.size() + 1)
                            .with("help", Figures.counted(group.players(), "player") + interval));
        }
        return Optional.of(BarCharts.card(column.name(), "", "", bars));
    }

    /** The broadest faults that any group had, and the round trip. */
    private static List<GroupFigure> columns(List<ScenarioReport.Group> groups) {
        Catalog catalog = groups.get(0).statistics().pooled().catalog();
        Stream<GroupFigure> faults = catalog.faults().stream()
                .filter(fault ->
                        groups.stream().anyMatch(group -> group.statistics().count(fault) > 0))
                .limit(MOST_FAULTS)
                .map(fault -> new GroupFigure(fault, Stat.usual(fault)));
        return Stream.concat(
                        faults, catalog.find(Metrics.RTT.name()).map(rtt -> new GroupFigure(rtt, Stat.P50)).stream())
                .toList();
    }

    static Cell leftOut(List<ScenarioReport.Group> groups) {
        return Cell.faint("  " + (groups.size() - MOST_GROUPS) + " more in report.json");
    }
}
