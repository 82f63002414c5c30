package dev.lagbench.reports;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The link as it was measured beside the link as it was set: once if all players share it, or else for each group. */
final class LinkTable {
    private LinkTable() {}

    static Table of(ScenarioReport report) {
        ScenarioReport.Group first = report.groups().get(0);
        boolean shared = report.groups().stream()
                .allMatch(group -> group.upAsSet().equals(first.upAsSet())
                        && group.downAsSet().equals(first.downAsSet()));
        List<ScenarioReport.Group> groups = shared
                ? List.of(new ScenarioReport.Group("", 0, first.upAsSet(), first.downAsSet(), report.total()))
                : report.groups().stream().limit(GroupsTable.MOST_GROUPS).toList();
        List<Metric.Counter> upFaults = faults(Metrics.UP);
        List<Metric.Counter> downFaults = faults(Metrics.DOWN);
        List<String> columns = new ArrayList<>(List.of("mean", "max"));
        List<Integer> shown = IntStream.range(0, upFaults.size())
                .filter(i -> i == 0
                        || report.total().count(upFaults.get(i))
                                        + report.total().count(downFaults.get(i))
                                > 0)
                .boxed()
                .toList();
        shown.forEach(i -> columns.add(
                upFaults.get(i).name().substring(Metrics.UP.packets().name().length() + 1)));
        Table table = new Table("l" + "r".repeat(columns.size()) + "l");
        columns.add("as set");
        table.heading("Link, one way", columns);
        for (ScenarioReport.Group group : groups) {
            String name = shared ? "  " : "  " + group.name() + " ";
            table.row(row(name + "up", group.statistics(), Metrics.UP, shown, group.upAsSet()));
            if (report.total().pooled().catalog().has(Metrics.DOWN.packets())) {
                table.row(row(name + "down", group.statistics(), Metrics.DOWN, shown, group.downAsSet()));
            }
        }
        if (!shared && groups.size() < report.groups().size()) {
            table.row(GroupsTable.leftOut(report.groups()));
        }
        return table;
    }

    private static List<Metric.Counter> faults(Metrics.Traffic way) {
        return List.of(way.lost(), way.duplicated(), way.reordered(), way.retransmitted());
    }

    private static List<Cell> row(
            String name, Statistics statistics, Metrics.Traffic way, List<Integer> shown, String asSet) {
        List<Cell> row = new ArrayList<>(List.of(
                Cell.plain(name),
                Cell.plain(Figures.of(statistics, way.delay(), Stat.MEAN)),
                Cell.plain(Figures.of(statistics, way.delay(), Stat.MAX))));
        shown.forEach(i -> row.add(Cell.plain(Figures.of(statistics, faults(way).get(i), Stat.RATE))));
        row.add(Cell.faint(asSet));
        return row;
    }
}
