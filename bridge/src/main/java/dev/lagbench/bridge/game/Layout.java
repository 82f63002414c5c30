package dev.lagbench.bridge.game;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Json;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Input;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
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
        if (declared.get("streamed").flag()) {
            return field.streaming();
        }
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
        if (players.players() < players.size()) {
            out.writeNumberProperty("player_count", players.players()).writeArrayPropertyStart("controllers");
            IntStream.range(0, players.size()).forEach(each -> out.writeNumber(players.controller(each)));
            out.writeEndArray();
        }
    }

    /** Says which of a player's entities is being stepped, and how they all stand, unless it is the player alone. */
    void writeEntities(JsonGenerator out, Step step) {
        if (step.entity() != step.player()) {
            out.writeNumberProperty("entity", step.entity());
        }
        SortedMap<Integer, State> controlled = step.controlled();
        if (!controlled.isEmpty()) {
            out.writeArrayPropertyStart("controlled");
            controlled.forEach((entity, state) -> {
                write(out.writeStartObject().writeNumberProperty("entity", entity), state);
                out.writeEndObject();
            });
            out.writeEndArray();
        }
    }

    void write(JsonGenerator out, Controls controls) {
        if (!controls.changes().isEmpty()) {
            out.writeArrayPropertyStart("changes");
            controls.changes()
                    .forEach(change -> out.writeStartObject()
                            .writeNumberProperty("input", change.button().index())
                            .writeBooleanProperty("down", change.down())
                            .writeNumberProperty("fraction", change.fraction())
                            .writeEndObject());
            out.writeEndArray();
        }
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
