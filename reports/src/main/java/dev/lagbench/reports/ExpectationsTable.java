package dev.lagbench.reports;

import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.study.Digits;
import dev.lagbench.study.Expectation;
import dev.lagbench.study.Judgement;
import java.util.List;

/** Each expectation beside its value and interval. */
public final class ExpectationsTable {
    private static final int MOST_DIGITS = 12;

    private ExpectationsTable() {}

    public static Table of(List<Judgement> judgements) {
        Table table = new Table("lrll");
        if (!judgements.isEmpty()) {
            boolean intervals = judgements.stream()
                    .anyMatch(judgement -> judgement.interval().isPresent());
            table.heading("Expected", List.of("measured", intervals ? "95% interval" : ""));
            judgements.forEach(judgement -> table.row(row(judgement)));
        }
        return table;
    }

    public static List<Cell> row(Judgement judgement) {
        Expectation line = judgement.expectation();
        String rule = (line.group() == null ? "" : line.group() + ": ") + line.rule();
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
