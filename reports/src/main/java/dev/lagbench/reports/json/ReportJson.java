package dev.lagbench.reports.json;

import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.document.WrittenBy;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Violation;
import dev.lagbench.settings.Dimension;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes {@code report.json}. It holds no wall-clock time, host or path, so equal runs give equal bytes. */
public final class ReportJson {
    /** Rises when a reader of the old layout would misread the new. */
    public static final int FORMAT = 1;

    public static final JsonFactory FACTORY = new JsonFactory();

    /** How deep a case's report stands in {@code compare.json}. */
    private static final String CASE_INDENT = "    ";

    private final JsonGenerator json;

    public ReportJson(JsonGenerator json) {
        this.json = json;
    }

    /** One report, ending in a line feed. */
    public static String of(ScenarioReport report) {
        return document(writer -> writer.report(report));
    }

    /** An array of reports, ending in a line feed. */
    static String of(List<ScenarioReport> reports) {
        return document(writer -> writer.array(reports, writer::report));
    }

    /** Maps, lists, text, numbers, flags and reports in the same layout, ending in a line feed. */
    public static String ofPlain(Map<String, ?> values) {
        return document(writer -> writer.plain(values));
    }

    static void writePlain(Map<String, ?> values, Writer out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(new Indented(), out)) {
            json.configure(StreamWriteFeature.AUTO_CLOSE_TARGET, false);
            new ReportJson(json).plain(values);
        } catch (JacksonIOException failed) {
            throw failed.getCause();
        }
        out.write('\n');
    }

    /** One report or an array of them, each with other keys in place of its last, {@code passed}. */
    static <T> String of(
            List<T> items,
            boolean asArray,
            Function<T, ScenarioReport> report,
            Function<T, Map<String, Object>> ending) {
        return document(writer -> {
            Consumer<T> each = item -> writer.report(report.apply(item), ending.apply(item));
            if (asArray) {
                writer.array(items, each);
            } else {
                items.forEach(each);
            }
        });
    }

    /** The start of the JSON of {@code compare}, {@code tune} or {@code hunt}, by which its folder is known again. */
    static Map<String, @Nullable Object> startOf(String command) {
        return ExplainJson.object("format", FORMAT, "command", command, "version", WrittenBy.VERSION);
    }

    private static String document(Consumer<ReportJson> content) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(new Indented(), text)) {
            content.accept(new ReportJson(json));
        }
        return text + "\n";
    }

    private void report(ScenarioReport report) {
        report(report, Map.of("passed", report.passed()));
    }

    private void report(ScenarioReport report, Map<String, Object> ending) {
        json.writeStartObject();
        json.writeNumberProperty("format", FORMAT);
        json.writeStringProperty("version", WrittenBy.VERSION);
        json.writeName("scenario");
        plain(report.settings());
        measurements(report.total());
        json.writeObjectPropertyStart("groups");
        for (ScenarioReport.Group group : report.groups()) {
            json.writeObjectPropertyStart(group.name());
            measurements(group.statistics());
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeName("expectations");
        array(report.expectations(), this::expectation);
        json.writeName("warnings");
        plain(report.warnings());
        json.writeName("violations");
        array(report.violations(), this::violation);
        json.writeNumberProperty("worst_run", report.worst().overall().run());
        if (!report.repeatable()) {
            json.writeBooleanProperty("repeatable", false);
        }
        json.writeName("batches");
        plain(DigestJson.plain(report.digest()));
        ending.forEach((key, value) -> {
            json.writeName(key);
            plain(value);
        });
        json.writeEndObject();
    }

    private void measurements(Statistics statistics) {
        Catalog catalog = statistics.pooled().catalog();

        json.writeName("player_minutes");
        number(statistics.pooled().playerMinutes());
        json.writeObjectPropertyStart("counters");
        for (Metric.Counter counter : catalog.counters()) {
            json.writeObjectPropertyStart(counter.name());
            values(statistics, counter);
            intervals(statistics, counter);
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeObjectPropertyStart("histograms");
        for (Metric.Histogram histogram : catalog.histograms()) {
            json.writeObjectPropertyStart(histogram.name());
            json.writeStringProperty("unit", histogram.unit().symbol());
            values(statistics, histogram);
            json.writeStringProperty(
                    "hdr", HdrFormats.encoded(statistics.pooled().distribution(histogram.name())));
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void values(Statistics statistics, Metric metric) {
        for (Stat stat : Stat.of(metric)) {
            json.writeName(stat.key());
            number(statistics.value(metric, stat).orElse(Double.NaN));
        }
    }

    private void intervals(Statistics statistics, Metric.Counter counter) {
        statistics.interval(counter, Stat.PER_MINUTE).ifPresent(perMinute -> {
            json.writeObjectPropertyStart("ci95");
            interval(Stat.PER_MINUTE.key(), perMinute);
            if (counter.base() != null) {
                statistics.interval(counter, Stat.RATE).ifPresent(rate -> interval(Stat.RATE.key(), rate));
            }
            json.writeEndObject();
        });
    }

    private void expectation(Judgement judgement) {
        json.writeStartObject();
        json.writeStringProperty("rule", judgement.expectation().rule());
        if (judgement.expectation().group() != null) {
            json.writeStringProperty("group", judgement.expectation().group());
        }
        json.writeName("value");
        number(judgement.value().orElse(Double.NaN));
        judgement.interval().ifPresent(interval -> interval("ci95", interval));
        json.writeBooleanProperty("passed", judgement.passed());
        json.writeBooleanProperty("proven", judgement.proven());
        judgement.runsToProve().ifPresent(runs -> json.writeNumberProperty("runs_to_prove", runs));
        if (!judgement.note().isEmpty()) {
            json.writeStringProperty("note", judgement.note());
        }
        json.writeEndObject();
    }

    private void violation(Violation violation) {
        json.writeStartObject();
        json.writeStringProperty("check", violation.check());
        json.writeNumberProperty("run", violation.run());
        json.writeNumberProperty("player", violation.player());
        json.writeName("at_ms");
        plain(BigDecimal.valueOf(violation.atNanos(), 6).stripTrailingZeros());
        json.writeStringProperty("message", violation.message());
        json.writeEndObject();
    }

    private void interval(String name, Interval interval) {
        json.writeArrayPropertyStart(name);
        number(interval.low());
        number(interval.high());
        json.writeEndArray();
    }

    /** What was not measured or has no bound is null. */
    private void number(double value) {
        plain(Double.isFinite(value) ? Digits.of(value, 15) : null);
    }

    public void plain(@Nullable Object value) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof ScenarioReport report) {
            report(report);
        } else if (value instanceof PackedReport packed) {
            json.writeRawValue(packed.json().strip().replace("\n", "\n" + CASE_INDENT));
        } else if (value instanceof Stream<?> items) {
            json.writeStartArray();
            items.forEachOrdered(this::plain);
            json.writeEndArray();
        } else if (value instanceof Judgement judgement) {
            expectation(judgement);
        } else if (value instanceof Violation violation) {
            violation(violation);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((key, item) -> {
                json.writeName(String.valueOf(key));
                plain(item);
            });
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            array(list, this::plain);
        } else {
            scalar(value);
        }
    }

    private void scalar(Object value) {
        if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Long number) {
            json.writeNumber(number.longValue());
        } else if (value instanceof Double number) {
            plain(Double.isFinite(number) ? Dimension.shortest(number) : null);
        } else if (value instanceof Number number) {
            json.writeNumber(new BigDecimal(number.toString()).toPlainString());
        } else {
            json.writeString(value.toString());
        }
    }

    private <T> void array(List<T> items, Consumer<? super T> each) {
        json.writeStartArray();
        items.forEach(each);
        json.writeEndArray();
    }

    /** Indented, with the same line end on every system. */
    static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator("");
            return new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n"));
        }
    }
}
