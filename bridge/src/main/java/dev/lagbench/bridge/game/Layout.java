package dev.lagbench.bridge.game;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Json;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Input;
import dev.lagbench.game.State;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A child's fields and inputs, and so how a state and controls travel: as numbers, in the order declared. */
final class Layout {
    /** The kinds of field that a game can declare. */
    private enum Kind {
        NUMBER,
        VECTOR,
        ANGLE,
        EXACT
    }

    private final List<Field> fields = new ArrayList<>(List.of(Field.POSITION));
    private final List<Input> inputs = new ArrayList<>();
    private final int slots;

    Layout(Json declared, Declarations declare) {
        for (Json field : declared.get("fields").items()) {
            fields.add(field.get("motion").flag() ? declare.motion(field(field)) : declare.kept(field(field)));
        }
        for (Json input : declared.get("inputs").items()) {
            inputs.add(declare.input(input.get("name").name(), input.get("kind").oneOf(Input.Kind.values())));
        }
        slots = fields.stream().mapToInt(Layout::width).sum();
    }

    private static Field field(Json declared) {
        String name = declared.get("name").name();
        Field field = switch (declared.get("kind").oneOf(Kind.values())) {
            case NUMBER -> Field.number(name);
            case VECTOR -> Field.vector(name);
            case ANGLE -> Field.angle(name);
            case EXACT -> Field.exact(name);
        };
        field = field.between(
                        declared.get("min").numberOr(field.min()),
                        declared.get("max").numberOr(field.max()))
                .startingAt(declared.get("initial").numberOr(0))
                .within(declared.get("tolerance").sizeOr(field.tolerance()));
        return declared.get("unpredicted").flag() ? field.unpredicted() : field;
    }

    private static int width(Field field) {
        return field.kind() == Field.Kind.VECTOR || field.kind() == Field.Kind.POSITION ? 3 : 1;
    }

    double[] numbers(State state) {
        double[] numbers = new double[slots];
        for (Field field : fields) {
            numbers[field.slot()] = state.get(field);
            if (width(field) == 3) {
                numbers[field.slot() + 1] = state.y(field);
                numbers[field.slot() + 2] = state.z(field);
            }
        }
        return numbers;
    }

    void write(JsonGenerator out, State state) {
        out.writeName("state").writeArray(numbers(state), 0, slots);
    }

    void write(JsonGenerator out, Crowd players) {
        out.writeArrayPropertyStart("players");
        for (int player = 0; player < players.size(); player++) {
            State state = players.get(player);
            if (state == null) {
                out.writeNull();
            } else {
                out.writeArray(numbers(state), 0, slots);
            }
        }
        out.writeEndArray();
    }

    void write(JsonGenerator out, Controls controls) {
        out.writeArrayPropertyStart("stick")
                .writeNumber(controls.stickX())
                .writeNumber(controls.stickZ())
                .writeEndArray();
        out.writeNumberProperty("heading", controls.heading()).writeArrayPropertyStart("inputs");
        inputs.forEach(input -> out.writeNumber(controls.value(input)));
        out.writeEndArray();
    }

    void read(Json from, State into) {
        List<Json> numbers = from.items();
        if (numbers.size() != slots) {
            throw from.expected(slots + " numbers");
        }
        for (Field field : fields) {
            if (width(field) == 3) {
                into.set(field, part(numbers, field, 0), part(numbers, field, 1), part(numbers, field, 2));
            } else {
                into.set(field, part(numbers, field, 0));
            }
        }
    }

    private static double part(List<Json> numbers, Field field, int part) {
        Json number = numbers.get(field.slot() + part);
        if (!number.isNumber()) {
            throw new BadReply("the field '" + field.name() + "' is not a finite number");
        }
        return number.number();
    }
}
