package dev.lagbench.bridge.game;

import dev.lagbench.bridge.Json;
import dev.lagbench.game.Arguments;
import dev.lagbench.game.CommandField;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A command's fields as a child declares them, and their values as they travel: by name. */
final class CommandFields {
    private CommandFields() {}

    static CommandField declared(Json json) {
        String name = json.get("name").name();
        CommandField field = switch (json.get("kind").oneOf(CommandField.Kind.values())) {
            case INTEGER -> CommandField.integer(name, integer(json.get("min")), integer(json.get("max")));
            case CHOICE ->
                CommandField.oneOf(
                        name,
                        json.get("options").items().stream().map(Json::name).toList());
            case VECTOR -> CommandField.vector(name);
            case ENTITY -> json.get("optional").flag() ? CommandField.optionalEntity(name) : CommandField.entity(name);
            case ENTITIES -> CommandField.entities(name, integer(json.get("max")));
            case THROUGH -> CommandField.through(name);
        };
        return json.get("filled").flag() ? field.filledByRule() : field;
    }

    private static int integer(Json json) {
        return json.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** A field that has yet to be filled is left out. */
    static void write(JsonGenerator out, Arguments values, boolean filling) {
        out.writeObjectPropertyStart("arguments");
        for (CommandField field : values.fields()) {
            if (!filling || values.has(field)) {
                write(out.writeName(field.name()), values, field);
            }
        }
        out.writeEndObject();
    }

    private static void write(JsonGenerator out, Arguments values, CommandField field) {
        switch (field.kind()) {
            case INTEGER -> out.writeNumber(values.integer(field));
            case CHOICE -> out.writeString(values.choice(field));
            case VECTOR -> out.writeArray(new double[] {values.x(field), values.y(field), values.z(field)}, 0, 3);
            case ENTITY, THROUGH -> out.writeNumber(values.entity(field));
            case ENTITIES -> out.writeArray(values.entities(field), 0, values.entities(field).length);
        }
    }

    /** A value of the wrong kind becomes one that no field allows, so that its press is refused as malformed. */
    static Arguments filled(Arguments given, Json chosen) {
        Arguments values = given;
        for (CommandField field : given.fields()) {
            Json value = chosen.get(field.name());
            if (!value.present()) {
                continue;
            }
            if (field.kind() == CommandField.Kind.CHOICE) {
                values = values.with(field, value.isText() ? value.text() : "");
            } else {
                values = values.with(
                        field,
                        (value.isList() ? value.items() : List.of(value))
                                .stream()
                                        .mapToDouble(each -> each.isNumber() ? each.number() : Double.NaN)
                                        .toArray());
            }
        }
        return values;
    }
}
