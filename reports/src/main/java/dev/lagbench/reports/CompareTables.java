package dev.lagbench.reports;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.compare.MeasureChange;
import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Trend;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Cell.Tone;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.html.CasePlots;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of a comparison. */
final class CompareTables {
    /** A heading in two parts, such as a metric and its statistic, and a cell for each case. */
    private record Column(String above, String below, char alignment, List<Cell> cells) {
        int width() {
            return Stream.concat(Stream.of(above, below), cells.stream().map(Cell::text))
                            .mapToInt(Terminal::width)
                            .max()
                            .orElse(0)
                    + 2;
        }
    }

    /** The most measures that fit side by side on a wide page. */
    private static final int PAGE_COLUMNS = 7;

    private final Comparison comparison;
    private final List<ComparedCase> cases;
    private final List<Column> identity = new ArrayList<>();

    CompareTables(Comparison comparison) {
        this.comparison = comparison;
        this.cases = comparison.cases();
        identity.add(column("", "#", 'r', index -> Cell.faint(Integer.toString(index + 1))));
        List<String> keys = List.copyOf(cases.get(0).variant().settings().keySet());
        if (keys.isEmpty()
                || cases.stream()
                                .map(each -> each.variant().source())
                                .distinct()
                                .count()
                        > 1) {
            identity.add(column(
                    "", "scenario", 'l', index -> Cell.plain(variant(index).source())));
        }
        keys.forEach(key ->
                identity.add(named(key, 'l', index -> Cell.plain(variant(index).shown(key)))));
    }

    /** What sets a case apart: its scenario where those differ, then its value of each varied key. */
    List<String> identity(int index) {
        return identity.stream()
                .skip(1)
                .map(part -> part.cells().get(index).text())
                .toList();
    }

    List<List<String>> identities() {
        return IntStream.range(0, cases.size()).mapToObj(this::identity).toList();
    }

    /** The same, with each value after the last word of its key. */
    List<String> briefIdentity(int index) {
        List<String> parts = new ArrayList<>(identity(index));
        int place = parts.size() - variant(index).settings().size();
        for (String key : variant(index).settings().keySet()) {
            parts.set(place, CasePlots.brief(key, parts.get(place)));
            place++;
        }
        return parts;
    }

    private Variant variant(int index) {
        return cases.get(index).variant();
    }

    private Column column(String above, String below, char alignment, IntFunction<Cell> cell) {
        return new Column(
                above,
                below,
                alignment,
                IntStream.range(0, cases.size()).mapToObj(cell).toList());
    }

    private Column named(String dotted, char alignment, IntFunction<Cell> cell) {
        int dot = Math.max(0, dotted.lastIndexOf('.', dotted.length() - (dotted.endsWith("p99.9") ? 3 : 1)));
        return column(dotted.substring(0, dot), dotted.substring(dot), alignment, cell);
    }

    /** A row for each case, with its verdicts. */
    Table verdicts() {
        return table(verdictColumns(), false);
    }

    /** A row for each case and a column for each measure, in as many tables as it takes to fit the width. */
    List<Table> values(int width, boolean stackedHeadings) {
        List<Table> tables = new ArrayList<>();
        List<Column> columns = verdictColumns();
        List<Comparison.Row> rows = comparison.shown();
        for (int i = 0; i < rows.size(); ) {
            int together = i + 1 < rows.size()
                            && rows.get(i).measure().costs(rows.get(i + 1).measure())
                    ? 2
                    : 1;
            List<Column> more =
                    rows.subList(i, i + together).stream().map(this::values).toList();
            if (widthOf(columns) + widthOf(more) > width && i > 0) {
                tables.add(table(columns, stackedHeadings));
                columns = new ArrayList<>(identity);
            }
            columns.addAll(more);
            i += together;
        }
        tables.add(table(columns, stackedHeadings));
        return tables;
    }

    /** Tables that name each case in one column. Measures that some model lacks are folded away. */
    List<ContentBlock> valuesForPage() {
        List<Column> verdicts = verdictColumns();
        List<Column> shared = new ArrayList<>(verdicts.subList(identity.size(), verdicts.size()));
        List<Column> partial = new ArrayList<>();
        for (Comparison.Row row : comparison.shown()) {
            (cases.stream().allMatch(row.measure()::appliesTo) ? shared : partial).add(values(row));
        }
        List<ContentBlock> blocks = new ArrayList<>(pageTables(shared));
        List<Table> folded = partial.isEmpty() ? List.of() : pageTables(partial);
        for (int i = 0; i < folded.size(); i++) {
            String part = folded.size() > 1 ? " (" + (i + 1) + " of " + folded.size() + ")" : "";
            blocks.add(new ContentBlock.Folded("Measures that only some cases have" + part, folded.get(i)));
        }
        return blocks;
    }

    private List<Table> pageTables(List<Column> columns) {
        Column names = column("", "case", 'l', index -> Cell.plain(numbered(index)));
        int count = Math.max(1, (columns.size() + PAGE_COLUMNS - 1) / PAGE_COLUMNS);
        return IntStream.range(0, count)
                .mapToObj(i -> columns.subList(i * columns.size() / count, (i + 1) * columns.size() / count))
                .map(part ->
                        table(Stream.concat(Stream.of(names), part.stream()).toList(), false))
                .toList();
    }

    private String numbered(int index) {
        return "#" + (index + 1) + " " + String.join(", ", identity(index));
    }

    private static int widthOf(List<Column> columns) {
        return columns.stream().mapToInt(Column::width).sum();
    }

    private Column values(Comparison.Row row) {
        return named(row.measure().name(), 'r', index -> {
            Optional<MeasureChange> shift = row.shifts().get(index);
            String mark = shift.filter(found -> !found.beyondChance())
                    .map(found -> found.trend() == Trend.TOO_FEW_SAMPLES ? "?" : "~")
                    .orElse("");
            return tone(shift).of(mark + value(row.measure(), index));
        });
    }

    private List<Column> verdictColumns() {
        List<Column> columns = new ArrayList<>(identity);
        if (cases.stream().anyMatch(each -> each.broken() || !each.lines().isEmpty())) {
            columns.add(column("", "expect", 'l', index -> standing(cases.get(index))));
        }
        if (comparison.beatenBy().stream().anyMatch(OptionalInt::isPresent)) {
            columns.add(column("beaten", " by", 'l', index -> {
                OptionalInt winner = comparison.beatenBy().get(index);
                return Cell.plain(winner.isPresent() ? "#" + (winner.getAsInt() + 1) : "");
            }));
        }
        return columns;
    }

    private static Cell standing(ComparedCase each) {
        if (!each.passed()) {
            return Tone.BAD.of(each.broken() ? "✗ broken" : "✗");
        }
        if (each.lines().isEmpty()) {
            return Cell.faint(Variant.NOT_APPLICABLE);
        }
        return each.proven() ? Tone.GOOD.of("✓") : Tone.DOUBTFUL.of("?");
    }

    private Table table(List<Column> columns, boolean stacked) {
        StringBuilder alignments = new StringBuilder();
        columns.forEach(column -> alignments.append(column.alignment()));
        Table table = new Table(alignments.toString());
        if (stacked) {
            table.row(across(columns, column -> Tone.STRONG.of(column.above())));
        }
        table.row(across(
                columns, column -> Tone.STRONG.of(stacked ? column.below().strip() : column.above() + column.below())));
        IntStream.range(0, cases.size())
                .forEach(index ->
                        table.row(across(columns, column -> column.cells().get(index))));
        return table;
    }

    private static List<Cell> across(List<Column> columns, Function<Column, Cell> cell) {
        return columns.stream().map(cell).toList();
    }

    /** For each measure, the change in every case, or only in those where it is lowest and highest. */
    Table changes(boolean everyCase) {
        Table table = new Table("llrrll")
                .heading(
                        everyCase ? "Changes" : "Extremes",
                        List.of("case", "value", "change", "verdict", everyCase ? "95% interval" : ""));
        for (Comparison.Row row : comparison.shown()) {
            String name = row.measure().name();
            for (int index :
                    everyCase ? IntStream.range(0, cases.size()).boxed().toList() : extremes(row)) {
                Optional<MeasureChange> shift = row.shifts().get(index);
                Measure measure = row.measure();
                table.row(
                        Cell.plain("  " + name),
                        Cell.plain(label(index)),
                        Cell.plain(value(measure, index)),
                        tone(shift)
                                .of(shift.map(found -> signed(measure, found.change()) + from(found))
                                        .orElse("")),
                        tone(shift).of(shift.map(found -> found.trend().words()).orElse("")),
                        Cell.faint(shift.filter(found -> everyCase)
                                .map(found -> interval(measure, found))
                                .orElse("")));
                name = "";
            }
        }
        return table;
    }

    private List<Integer> extremes(Comparison.Row row) {
        List<Integer> sorted = IntStream.range(0, cases.size())
                .filter(index -> row.measure().of(cases.get(index)).isPresent())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        index -> row.measure().of(cases.get(index)).orElse(0)))
                .toList();
        return Stream.of(sorted.get(0), sorted.get(sorted.size() - 1))
                .flatMap(index -> row.shifts()
                        .get(index)
                        .map(shift ->
                                shift.change() == 0 ? Stream.of(shift.against()) : Stream.of(shift.against(), index))
                        .orElse(Stream.of(index)))
                .distinct()
                .toList();
    }

    private static String from(MeasureChange shift) {
        return shift.against() == 0 ? "" : " from #" + (shift.against() + 1);
    }

    /** The case's number, with its settings where those are short. */
    private String label(int index) {
        List<Column> parts = identity.subList(1, identity.size());
        boolean brief = parts.stream()
                        .mapToInt(part -> part.cells().stream()
                                .mapToInt(cell -> cell.text().length())
                                .max()
                                .orElse(0))
                        .sum()
                <= 20;
        return brief ? numbered(index) : "#" + (index + 1);
    }

    String value(Measure measure, int index) {
        OptionalDouble value = measure.of(cases.get(index));
        if (value.isPresent()) {
            return figure(measure, value.getAsDouble());
        }
        return measure.appliesTo(cases.get(index)) ? Figures.NONE : Variant.NOT_APPLICABLE;
    }

    private static Tone tone(Optional<MeasureChange> shift) {
        return switch (shift.map(MeasureChange::trend).orElse(Trend.NO_CLEAR_CHANGE)) {
            case BETTER -> Tone.GOOD;
            case WORSE -> Tone.BAD;
            default -> Tone.PLAIN;
        };
    }

    /** Few samples leave an end open, and such an interval says less than the verdict beside it. */
    private static String interval(Measure measure, MeasureChange shift) {
        double low = shift.interval().low();
        double high = shift.interval().high();
        if (Double.isFinite(low) && Double.isFinite(high)) {
            // A share cannot change by more than all of it.
            double most = measure.stat() == Stat.RATE && Math.abs(shift.change()) <= 1 ? 1 : Double.MAX_VALUE;
            return signed(measure, Math.max(low, -most)) + " to " + signed(measure, Math.min(high, most));
        }
        return low > 0 ? signed(measure, low) + " or more" : high < 0 ? signed(measure, high) + " or less" : "";
    }

    /** A rate changes in points, since "-2%" would read as a fiftieth of itself. */
    private static String signed(Measure measure, double value) {
        return (value < 0 ? "-" : value > 0 ? "+" : "")
                + figure(measure, Math.abs(value)).replace("%", "pt");
    }

    private static String figure(Measure measure, double value) {
        return Figures.of(value, measure.metric(), measure.stat(), Figures.DIGITS);
    }
}
