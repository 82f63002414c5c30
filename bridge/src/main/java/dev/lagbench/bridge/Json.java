package dev.lagbench.bridge;

import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Part of a child's reply. Asking for a type that it does not have throws {@link BadReply}, which names its key. */
public final class Json {
    private static final double LARGEST_WHOLE = 0x1p53;

    private final String key;
    private final @Nullable Object value;

    private Json(String key, @Nullable Object value) {
        this.key = key;
        this.value = value;
    }

    /** Reads the value that starts at the parser's token. */
    static Json read(String key, JsonParser parser) {
        JsonToken token = parser.currentToken();
        return new Json(
                key,
                switch (token) {
                    case START_OBJECT -> readKeys(parser);
                    case START_ARRAY -> readItems(key, parser);
                    case VALUE_STRING -> parser.getString();
                    case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
                    // As a whole number, -0 would lose its sign.
                    case VALUE_NUMBER_INT ->
                        parser.getStringLength() == 2 && parser.getString().equals("-0")
                                ? -0.0
                                : parser.getDoubleValue();
                    case VALUE_TRUE, VALUE_FALSE -> token == JsonToken.VALUE_TRUE;
                    default -> null;
                });
    }

    private static Map<String, Json> readKeys(JsonParser parser) {
        Map<String, Json> keys = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            keys.put(name, read(name, parser));
        }
        return keys;
    }

    private static List<Json> readItems(String key, JsonParser parser) {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(key, parser));
        }
        return items;
    }

    /** False for null, and for a key that was left out. */
    public boolean present() {
        return value != null;
    }

    /** The value under a key of this object. It need not be {@link #present}. */
    public Json get(String name) {
        Json found = keys().get(name);
        return found == null ? new Json(name, null) : found;
    }

    /** An object's keys, in order. One that is absent has none. */
    @SuppressWarnings("unchecked") // Only readKeys makes a map.
    public Map<String, Json> keys() {
        return value == null ? Map.of() : as(Map.class, "an object");
    }

    /** A list's items. One that is absent has none. */
    @SuppressWarnings("unchecked") // Only readItems makes a list.
    public List<Json> items() {
        return value == null ? List.of() : as(List.class, "a list");
    }

    public String text() {
        return as(String.class, "text");
    }

    /** Text that can name something in a scenario or a report. */
    public String name() {
        if (!isName(text())) {
            throw expected("a name of 1 to 100 characters");
        }
        return text();
    }

    static boolean isName(String text) {
        return !Names.fold(text).isEmpty()
                && text.length() <= 100
                && text.chars().noneMatch(Character::isISOControl);
    }

    /** The constant that this names, in lower case. */
    public <E extends Enum<E>> E oneOf(E[] constants) {
        Choice<E> choice = Choice.of(key, constants);
        E found = choice.options().get(text());
        if (found == null) {
            throw expected(choice.describe());
        }
        return found;
    }

    /** False where it is absent. */
    public boolean flag() {
        return value != null && as(Boolean.class, "true or false");
    }

    public boolean isText() {
        return value instanceof String;
    }

    public boolean isList() {
        return value instanceof List;
    }

    public boolean isFlag() {
        return value instanceof Boolean;
    }

    public boolean isNumber() {
        return value instanceof Double number && Double.isFinite(number);
    }

    public double number() {
        if (!isNumber()) {
            throw expected("a finite number");
        }
        return as(Double.class, "a number");
    }

    public double numberOr(double fallback) {
        return present() ? number() : fallback;
    }

    /** A number that is not negative. */
    public double sizeOr(double fallback) {
        if (numberOr(fallback) < 0) {
            throw expected("a number from 0");
        }
        return numberOr(fallback);
    }

    /** A whole number that a double holds exactly. */
    public long whole() {
        double number = number();
        if (number != Math.rint(number) || Math.abs(number) > LARGEST_WHOLE) {
            throw expected("a whole number");
        }
        return (long) number;
    }

    /** A whole number between two bounds, both included. */
    public int whole(int least, int most) {
        long whole = whole();
        if (whole < least || whole > most) {
            throw expected("a whole number from " + least + " to " + most);
        }
        return (int) whole;
    }

    public BadReply expected(String what) {
        return new BadReply("expected " + what + " in '" + key + "'");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Json json && Objects.equals(value, json.value);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    private <T> T as(Class<T> type, String what) {
        if (value == null || !type.isInstance(value)) {
            throw expected(what);
        }
        return type.cast(value);
    }
}
