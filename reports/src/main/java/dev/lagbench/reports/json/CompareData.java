package dev.lagbench.reports.json;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.compare.MeasureChange;
import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.CompareNotes;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison for programs and spreadsheets. Cases are numbered from 1, and values are in each metric's unit. */
public final class CompareData {
    private static final int COUNTER_DIGITS = 6;
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@＝＋－＠]");

    private CompareData() {}

    /** Each case is made as it is written, since a thousand take about 100MB. */
    public static void writeJson(Comparison comparison, Writer out) throws IOException {
        Map<String, @Nullable Object> document = ReportJson.startOf("compare");
        document.put("name", comparison.name());
        document.put("passed", comparison.passed());
        document.put(
                "shown",
                comparison.shown().stream().map(row -> row.measure().name()).toList());
        document.put("warnings", CompareNotes.warnings(comparison));
        document.put(
                "cases", IntStream.range(0, comparison.cases().size()).mapToObj(index -> oneCase(comparison, index)));
        ReportJson.writePlain(document, out);
    }

    private static Map<String, @Nullable Object> oneCase(Comparison comparison, int index) {
        ComparedCase each = comparison.cases().get(index);
        Variant variant = each.variant();
        Map<String, @Nullable Object> metrics = new LinkedHashMap<>();
        for (Comparison.Row row : comparison.rows()) {
            metrics.put(row.measure().name(), row.measure().appliesTo(each) ? metric(row, each, index) : null);
        }
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("name", each.name());
        json.put("settings", variant.settings());
        json.put(
                "not_applicable",
                Stream.concat(variant.unusedKeys().stream(), variant.unusedRules().stream())
                        .toList());
        json.put("passed", each.passed());
        json.put("proven", each.proven());
        json.put("beaten_by", winner(comparison, index));
        json.put("metrics", metrics);
        json.put("report", each.report());
        return json;
    }

    private static Map<String, @Nullable Object> metric(Comparison.Row row, ComparedCase each, int index) {
        Measure measure = row.measure();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("value", number(measure.of(each).orElse(Double.NaN), measure));
        row.shifts().get(index).ifPresent(shift -> {
            json.put("against", shift.against() + 1);
            json.put("change", number(shift.change(), measure));
            json.put(
                    "ci95",
                    Arrays.asList(
                            number(shift.interval().low(), measure),
                            number(shift.interval().high(), measure)));
            json.put("beyond_chance", shift.beyondChance());
            json.put("verdict", shift.trend().name().toLowerCase(Locale.ROOT));
            json.put("paired", shift.paired());
        });
        return json;
    }

    /** RFC 4180, with a row for each case. */
    public static String csv(Comparison comparison) {
        List<String> keys =
                List.copyOf(comparison.cases().get(0).variant().settings().keySet());
        List<@Nullable Object> header = new ArrayList<>(List.of("case", "name"));
        header.addAll(keys);
        header.addAll(List.of("passed", "proven", "beaten_by"));
        for (Comparison.Row row : comparison.rows()) {
            Stream.of("", " change", " change low", " change high")
                    .forEach(part -> header.add(row.measure().name() + part));
        }
        StringBuilder csv = new StringBuilder(line(header));
        for (int index = 0; index < comparison.cases().size(); index++) {
            ComparedCase each = comparison.cases().get(index);
            List<@Nullable Object> cells = new ArrayList<>(List.of(index + 1, each.name()));
            keys.forEach(key -> cells.add(each.variant().shown(key)));
            cells.addAll(List.of(each.passed(), each.proven()));
            cells.add(winner(comparison, index));
            for (Comparison.Row row : comparison.rows()) {
                Measure measure = row.measure();
                Optional<MeasureChange> shift = row.shifts().get(index);
                cells.add(number(measure.of(each).orElse(Double.NaN), measure));
                cells.add(number(shift.map(MeasureChange::change).orElse(Double.NaN), measure));
                cells.add(number(shift.map(found -> found.interval().low()).orElse(Double.NaN), measure));
                cells.add(number(shift.map(found -> found.interval().high()).orElse(Double.NaN), measure));
            }
            csv.append(line(cells));
        }
        return csv.toString();
    }

    private static String line(List<@Nullable Object> cells) {
        return cells.stream().map(CompareData::field).collect(Collectors.joining(",", "", "\r\n"));
    }

    /** Text is always quoted, and an apostrophe keeps a spreadsheet from running it as a formula. */
    private static String field(@Nullable Object cell) {
        if (cell instanceof String text) {
            return "\"" + (FORMULA.matcher(text).lookingAt() ? "'" : "")
                    + Terminal.safe(text).replace("\"", "\"\"") + "\"";
        }
        return cell instanceof BigDecimal number ? number.toPlainString() : cell == null ? "" : cell.toString();
    }

    private static @Nullable Integer winner(Comparison comparison, int index) {
        OptionalInt winner = comparison.beatenBy().get(index);
        return winner.isPresent() ? winner.getAsInt() + 1 : null;
    }

    private static @Nullable BigDecimal number(double value, Measure measure) {
        int digits = measure.metric() instanceof Metric.Histogram ? Figures.DIGITS : COUNTER_DIGITS;
        return Double.isFinite(value) ? Digits.of(value, digits) : null;
    }
}
