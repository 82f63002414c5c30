package dev.lagbench.reports.html;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.ExpectationsTable;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.study.Expectation;
import dev.lagbench.study.Interval;
import dev.lagbench.study.Judgement;
import dev.lagbench.study.Stat;
import dev.lagbench.study.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The parts that several pages have. Each is one block, or none where there is nothing to show. */
public final class PlotValues {
    /** Keeps a page small whatever a scenario holds. */
    static final int MOST_ROWS = 300;

    private PlotValues() {}

    public static List<PageData> text(Cell words) {
        return List.of(PageData.block("text").with("text", words.text()).with("tone", PageData.nameOf(words.tone())));
    }

    /** A table whose first row is its heading. */
    public static List<PageData> table(Table table) {
        return table.size() == 0
                ? List.of()
                : List.of(PageData.block("table")
                        .with("align", table.alignments())
                        .with("rows", bounded(table.rows())));
    }

    /** Rows of a label and a sentence. */
    public static List<PageData> notes(List<List<Cell>> rows) {
        return rows.isEmpty() ? List.of() : List.of(PageData.block("notes").with("rows", bounded(rows)));
    }

    private static List<List<Cell>> bounded(List<List<Cell>> rows) {
        if (rows.size() <= MOST_ROWS) {
            return rows;
        }
        List<List<Cell>> first = new ArrayList<>(rows.subList(0, MOST_ROWS));
        first.add(List.of(Cell.EMPTY, Cell.faint(Figures.count(rows.size() - MOST_ROWS) + " more are left out")));
        return first;
    }

    public static List<PageData> folded(String title, List<PageData> blocks) {
        return blocks.stream()
                .map(block -> PageData.block("folded").with("title", title).with("block", block))
                .toList();
    }

    public static List<PageData> expectations(List<Judgement> judgements) {
        List<PageData> lines = new ArrayList<>();
        for (Judgement judgement : judgements) {
            Expectation line = judgement.expectation();
            List<Cell> row = ExpectationsTable.row(judgement);
            lines.add(new PageData()
                    .with("rule", row.get(0))
                    .with("measured", row.get(1).text())
                    .with("interval", row.get(2).text())
                    .with("note", row.get(3).text())
                    .with("estimate", estimate(judgement.value(), judgement.interval(), line.metric(), line.stat()))
                    .with("operator", line.operator().symbol())
                    .with("limit", line.limit())
                    .with("limitText", Figures.of(line.limit(), line.metric(), line.stat(), 6)));
        }
        return lines.isEmpty()
                ? List.of()
                : List.of(PageData.block("expectations").with("lines", lines));
    }

    public static @Nullable PageData estimate(Statistics statistics, Metric metric, Stat stat) {
        return statistics
                .pooled()
                .catalog()
                .find(metric.name())
                .map(own -> estimate(statistics.value(own, stat), statistics.interval(own, stat), own, stat))
                .orElse(null);
    }

    public static @Nullable PageData estimate(
            OptionalDouble value, Optional<Interval> interval, Metric metric, Stat stat) {
        if (value.isEmpty()) {
            return null;
        }
        String figure = Figures.of(value.getAsDouble(), metric, stat, Figures.DIGITS);
        PageData estimate = exact(value.getAsDouble(), figure);
        interval.ifPresent(bounds -> estimate.with("low", bounds.low())
                .with("high", bounds.high())
                .with("text", figure + " (" + Figures.of(bounds, metric, stat, Figures.DIGITS) + ")"));
        return estimate;
    }

    static PageData exact(double value, String figure) {
        return new PageData().with("value", value).with("short", figure).with("text", figure);
    }

    static String unit(Metric metric, Stat stat) {
        if (stat == Stat.RATE) {
            return "%";
        }
        if (Metrics.countsTime(metric)) {
            return Metric.Unit.MILLISECONDS.symbol();
        }
        return stat != Stat.COUNT && metric instanceof Metric.Histogram histogram
                ? histogram.unit().symbol()
                : "";
    }
}
