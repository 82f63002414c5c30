package dev.lagbench.reports;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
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
final class Blocks {
    /** Keeps a page small whatever a scenario holds. */
    static final int MOST_ROWS = 300;

    private Blocks() {}

    static List<Json> text(Cell words) {
        return List.of(Json.block("text").with("text", words.text()).with("tone", Json.nameOf(words.tone())));
    }

    /** A table whose first row is its heading. */
    static List<Json> table(Table table) {
        return table.size() == 0
                ? List.of()
                : List.of(Json.block("table").with("align", table.alignments()).with("rows", bounded(table.rows())));
    }

    /** Rows of a label and a sentence. */
    static List<Json> notes(List<List<Cell>> rows) {
        return rows.isEmpty() ? List.of() : List.of(Json.block("notes").with("rows", bounded(rows)));
    }

    private static List<List<Cell>> bounded(List<List<Cell>> rows) {
        if (rows.size() <= MOST_ROWS) {
            return rows;
        }
        List<List<Cell>> first = new ArrayList<>(rows.subList(0, MOST_ROWS));
        first.add(List.of(Cell.EMPTY, Cell.faint(Figures.count(rows.size() - MOST_ROWS) + " more are left out")));
        return first;
    }

    static List<Json> folded(String title, List<Json> blocks) {
        return blocks.stream()
                .map(block -> Json.block("folded").with("title", title).with("block", block))
                .toList();
    }

    static List<Json> expectations(List<Judgement> judgements) {
        List<Json> lines = new ArrayList<>();
        for (Judgement judgement : judgements) {
            Expectation line = judgement.expectation();
            List<Cell> row = ExpectationsTable.row(judgement);
            lines.add(new Json()
                    .with("rule", row.get(0))
                    .with("measured", row.get(1).text())
                    .with("interval", row.get(2).text())
                    .with("note", row.get(3).text())
                    .with("estimate", estimate(judgement.value(), judgement.interval(), line.metric(), line.stat()))
                    .with("operator", line.operator().symbol())
                    .with("limit", line.limit())
                    .with("limitText", Figures.of(line.limit(), line.metric(), line.stat(), 6)));
        }
        return lines.isEmpty() ? List.of() : List.of(Json.block("expectations").with("lines", lines));
    }

    static @Nullable Json estimate(Statistics statistics, Metric metric, Stat stat) {
        return statistics
                .pooled()
                .catalog()
                .find(metric.name())
                .map(own -> estimate(statistics.value(own, stat), statistics.interval(own, stat), own, stat))
                .orElse(null);
    }

    static @Nullable Json estimate(OptionalDouble value, Optional<Interval> interval, Metric metric, Stat stat) {
        if (value.isEmpty()) {
            return null;
        }
        String figure = Figures.of(value.getAsDouble(), metric, stat, Figures.DIGITS);
        Json estimate = exact(value.getAsDouble(), figure);
        interval.ifPresent(bounds -> estimate.with("low", bounds.low())
                .with("high", bounds.high())
                .with("text", figure + " (" + Figures.of(bounds, metric, stat, Figures.DIGITS) + ")"));
        return estimate;
    }

    static Json exact(double value, String figure) {
        return new Json().with("value", value).with("short", figure).with("text", figure);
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
