package dev.lagbench.reports.html;

import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.json.ReportJson;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** An object in a page's data, whose shapes {@code page/types.d.ts} gives. */
public final class PageData implements ContentBlock.Plot {
    private static final int DIGITS = 6;

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** A value that is already text, so that its size is known. */
    record Serialized(String text, int bytes) {}

    public static PageData block(String kind) {
        return new PageData().with("kind", kind);
    }

    /** Takes text, numbers, flags, cells, what is already written, other objects, and lists of these. */
    public PageData with(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    /** With no {@code <} in it, so that no text can end the script element that holds it, or open a comment there. */
    String text() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = ReportJson.FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(json, this);
        }
        return text.toString().replace("<", "\\u003c");
    }

    Serialized written() {
        String text = text();
        return new Serialized(text, text.getBytes(StandardCharsets.UTF_8).length);
    }

    /** The class that the styles give it. */
    public static String nameOf(Cell.Tone tone) {
        return tone.name().toLowerCase(Locale.ROOT);
    }

    private static void write(JsonGenerator json, @Nullable Object value) {
        if (value instanceof PageData object) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable Object> field : object.fields.entrySet()) {
                json.writeName(field.getKey());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Cell cell) {
            write(json, new PageData().with("text", cell.text().strip()).with("tone", nameOf(cell.tone())));
        } else if (value instanceof Serialized written) {
            json.writeRawValue(written.text());
        } else {
            scalar(json, value);
        }
    }

    private static void scalar(JsonGenerator json, @Nullable Object value) {
        if (value instanceof String text) {
            json.writeString(Terminal.safe(text));
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Long || value instanceof Integer) {
            json.writeNumber(((Number) value).longValue());
        } else if (value instanceof Double number && Double.isFinite(number)) {
            json.writeNumber(Digits.of(number, DIGITS).toPlainString());
        } else {
            json.writeNull();
        }
    }
}
