package dev.lagbench.reports;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.html.PercentilePlots;
import dev.lagbench.results.Distribution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The histograms that are watched, and any that an expectation names, each drawn from its least to its most. */
final class HistogramsTable {

    private static final List<Stat> COLUMNS = List.of(Stat.P50, Stat.P95, Stat.P99, Stat.MIN);
    private static final String HEIGHTS = " ▁▂▃▄▅▆▇█";
    private static final int BINS = 28;

    private HistogramsTable() {}

    /** A page plots the percentiles of every histogram, for all players and for each of a few groups. */
    static Section of(ScenarioReport report) {
        PercentilePlots plots = new PercentilePlots();
        plots.add("everyone", report.total());
        if (report.groups().size() > 1 && report.groups().size() < PercentilePlots.MOST_SERIES) {
            report.groups().forEach(group -> plots.add(group.name(), group.statistics()));
        }
        plots.summarise(report.total());
        return Section.of(
                PercentilePlots.TITLE, PercentilePlots.LEAD, new Illustrated(List.of(table(report)), plots.block()));
    }

    private static Table table(ScenarioReport report) {
        Statistics statistics = report.total();
        Table table = new Table("lrrrrll");
        List<Metric.Histogram> watched = statistics.pooled().catalog().histograms().stream()
                .filter(metric ->
                        metric.meaning().own() || (metric.meaning().watched() && statistics.count(metric) > 0))
                .toList();
        // Netcode of a user's own may report nothing but the round trip.
        Stream<Metric> named = Stream.concat(
                        report.expectations().stream()
                                .map(line -> line.expectation().metric()),
                        Stream.ofNullable(
                                watched.stream()
                                                .allMatch(metric ->
                                                        metric.meaning().own())
                                        ? statistics
                                                .pooled()
                                                .catalog()
                                                .find(Metrics.RTT.name())
                                                .orElse(null)
                                        : null))
                .filter(metric -> metric instanceof Metric.Histogram && statistics.count(metric) > 0);
        List<Metric> shown = Stream.concat(watched.stream(), named).distinct().toList();
        if (!shown.isEmpty()) {
            table.heading(PercentilePlots.TITLE, List.of("p50", "p95", "p99", "min", "", "max"));
        }
        for (Metric metric : shown) {
            List<Cell> row = new ArrayList<>(List.of(Cell.plain("  " + metric.name())));
            COLUMNS.forEach(stat -> row.add(Cell.plain(Figures.of(statistics, metric, stat))));
            row.add(Tone.DRAWN.of(draw(statistics.pooled().distribution(metric.name()))));
            row.add(Cell.plain(Figures.of(statistics, metric, Stat.MAX)));
            table.row(row);
        }
        return table;
    }

    /** Bins of equal width. Heights round up, so that only an empty bin is blank and a rare tail shows. */
    static String draw(Distribution distribution) {
        long min = distribution.quantile(0);
        long span = distribution.quantile(1) - min;
        long[] bins = new long[BINS];
        long left = distribution.count();
        for (int i = 0; i < BINS; i++) {
            long above = distribution.countAbove(min + span * (i + 1) / BINS);
            bins[i] = left - above;
            left = above;
        }
        long tallest = Math.max(1, Arrays.stream(bins).max().orElseThrow());
        StringBuilder drawing = new StringBuilder();
        for (long bin : bins) {
            drawing.append(HEIGHTS.charAt((int) ((bin * (HEIGHTS.length() - 1) + tallest - 1) / tallest)));
        }
        return drawing.toString();
    }
}
