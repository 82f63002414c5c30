package dev.lagbench.reports;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.html.PlotValues;
import java.util.List;

/** Each expectation beside its value and interval. */
public final class ExpectationsTable {
    private static final int MOST_DIGITS = 12;

    private ExpectationsTable() {}

    /** A page draws each as a gauge. */
    public static ContentBlock of(List<Judgement> judgements) {
        List<PageData> gauges =
                judgements.stream().map(ExpectationsTable::gauge).toList();
        return new Illustrated(
                List.of(table(judgements)),
                gauges.isEmpty()
                        ? List.of()
                        : List.of(PageData.block("expectations").with("lines", gauges)));
    }

    private static PageData gauge(Judgement judgement) {
        Expectation line = judgement.expectation();
        List<Cell> row = row(judgement);
        return new PageData()
                .with("rule", row.get(0))
                .with("measured", row.get(1).text())
                .with("interval", row.get(2).text())
                .with("note", row.get(3).text())
                .with(
                        "estimate",
                        PlotValues.estimate(judgement.value(), judgement.interval(), line.metric(), line.stat()))
                .with("operator", line.operator().symbol())
                .with("limit", line.limit())
                .with("limitText", Figures.of(line.limit(), line.metric(), line.stat(), 6));
    }

    /** The line as it was written, after its group if it has one. */
    public static String rule(Expectation line) {
        return (line.group() == null ? "" : line.group() + ": ") + line.rule();
    }

    /** As in "'timeouts.rate < 1%' measures 3%". */
    static String measures(Judgement line) {
        return "'" + rule(line.expectation()) + "' measures "
                + (line.value().isPresent() ? row(line).get(1).text() : "nothing");
    }

    private static Table table(List<Judgement> judgements) {
        Table table = new Table("lrll");
        if (!judgements.isEmpty()) {
            boolean intervals = judgements.stream()
                    .anyMatch(judgement -> judgement.interval().isPresent());
            table.heading("Expected", List.of("measured", intervals ? "95% interval" : ""));
            judgements.forEach(judgement -> table.row(row(judgement)));
        }
        return table;
    }

    static List<Cell> row(Judgement judgement) {
        Expectation line = judgement.expectation();
        String rule = rule(line);
        String value = Figures.NONE;
        if (judgement.value().isPresent()) {
            double measured = judgement.value().getAsDouble();
            value = Figures.of(measured, line.metric(), line.stat(), digits(measured, line));
        }
        Cell interval = Cell.faint(judgement
                .interval()
                .map(bounds -> Figures.of(
                        bounds,
                        line.metric(),
                        line.stat(),
                        Math.max(digits(bounds.low(), line), digits(bounds.high(), line))))
                .orElse(""));
        if (!judgement.passed()) {
            return List.of(Tone.BAD.of("  ✗ " + rule), Tone.BAD.of(value), interval, Cell.plain(judgement.note()));
        }
        if (!judgement.proven()) {
            return List.of(
                    Tone.DOUBTFUL.of("  ? " + rule),
                    Cell.plain(value),
                    interval,
                    Tone.DOUBTFUL.of("not proven: " + judgement.note()));
        }
        return List.of(Tone.GOOD.of("  ✓ " + rule), Cell.plain(value), interval, Cell.faint(judgement.note()));
    }

    /** Enough digits to show which side of the limit a value is on, so that 19.99% does not read as 20%. */
    static int digits(double value, Expectation line) {
        int digits = Figures.DIGITS;
        while (digits < MOST_DIGITS
                && Double.isFinite(value)
                && Double.compare(Digits.of(value, digits).doubleValue(), line.limit())
                        != Double.compare(value, line.limit())) {
            digits++;
        }
        return digits;
    }
}
