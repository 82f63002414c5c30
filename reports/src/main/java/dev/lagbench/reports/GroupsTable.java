package dev.lagbench.reports;

import dev.lagbench.measure.Catalog;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.study.Report;
import dev.lagbench.study.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Groups of players side by side, where there are several. */
final class GroupsTable {
    static final int MOST_GROUPS = 8;

    /** One figure of each group. */
    record GroupFigure(Metric metric, Stat stat) {}

    /** As many as fit a terminal beside the round trip. */
    private static final int MOST_FAULTS = 3;

    private GroupsTable() {}

    static Table of(List<Report.Group> groups) {
        Table table = new Table("lr" + "r".repeat(MOST_FAULTS + 1));
        if (groups.size() < 2) {
            return table;
        }
        List<GroupFigure> columns = columns(groups);
        List<String> names = new ArrayList<>(List.of("players"));
        columns.forEach(
                column -> names.add(column.metric().name() + "." + column.stat().key()));
        table.heading("Groups", names);
        for (Report.Group group : groups.subList(0, Math.min(MOST_GROUPS, groups.size()))) {
            List<Cell> row = new ArrayList<>(
                    List.of(Cell.plain("  " + group.name()), Cell.plain(Figures.count(group.players()))));
            columns.forEach(
                    column -> row.add(Cell.plain(Figures.of(group.statistics(), column.metric(), column.stat()))));
            table.row(row);
        }
        if (groups.size() > MOST_GROUPS) {
            table.row(leftOut(groups));
        }
        return table;
    }

    /** The broadest faults that any group had, and the round trip. */
    static List<GroupFigure> columns(List<Report.Group> groups) {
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

    static Cell leftOut(List<Report.Group> groups) {
        return Cell.faint("  " + (groups.size() - MOST_GROUPS) + " more in report.json");
    }
}
