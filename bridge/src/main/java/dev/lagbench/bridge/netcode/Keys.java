package dev.lagbench.bridge.netcode;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A JSON object on its way to the child. A value is null, text, a flag, a number, other keys, or a list of these. */
final class Keys {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    Keys put(String key, @Nullable Object value) {
        values.put(key, value);
        return this;
    }

    /** Removes the type of a request, which {@code Child} writes itself. */
    String takeType() {
        return String.valueOf(values.remove("type"));
    }

    void writeTo(JsonGenerator out) {
        values.forEach((key, value) -> write(out.writeName(key), value));
    }

    private static void write(JsonGenerator out, @Nullable Object value) {
        if (value instanceof Keys keys) {
            keys.writeTo(out.writeStartObject());
            out.writeEndObject();
        } else if (value instanceof List<?> items) {
            out.writeStartArray();
            items.forEach(item -> write(out, item));
            out.writeEndArray();
        } else if (value instanceof Double number) {
            out.writeNumber(number.doubleValue());
        } else if (value instanceof Number whole) {
            out.writeNumber(whole.longValue());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value == null) {
            out.writeNull();
        } else {
            out.writeString(value.toString());
        }
    }
}
