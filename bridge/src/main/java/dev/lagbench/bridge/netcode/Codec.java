package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.Json;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Field;
import dev.lagbench.game.Input;
import dev.lagbench.game.InputChange;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The game's states and controls as netcode sees them: by name, so that it can pass them around as they are. */
final class Codec {
    private final Rules rules;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final State blank;

    /** A field that a state leaves out is as in {@code blank}. */
    Codec(Rules rules, State blank) {
        this.rules = rules;
        this.blank = blank;
        rules.fields().forEach(field -> fields.put(field.name(), field));
        rules.inputs().forEach(input -> inputs.put(input.name(), input));
    }

    private static boolean vector(Field field) {
        return field.kind() == Field.Kind.VECTOR || field.kind() == Field.Kind.POSITION;
    }

    Keys json(State state) {
        Keys keys = new Keys();
        for (Field field : rules.fields()) {
            keys.put(
                    field.name(),
                    vector(field) ? List.of(state.x(field), state.y(field), state.z(field)) : state.get(field));
        }
        return keys;
    }

    State state(Json json) {
        if (!json.present() || !json.get(Field.POSITION.name()).present()) {
            throw json.expected("a state with a position");
        }
        State state = blank.copy();
        json.keys().forEach((name, value) -> {
            Field field = ChildAction.named("field", name, fields);
            if (!vector(field)) {
                state.set(field, scalar(value));
            } else if (value.items().size() == 3) {
                List<Json> parts = value.items();
                state.set(
                        field,
                        parts.get(0).number(),
                        parts.get(1).number(),
                        parts.get(2).number());
            } else {
                throw value.expected("three numbers");
            }
        });
        return state;
    }

    private static double scalar(Json value) {
        if (value.isFlag()) {
            return value.flag() ? 1 : 0;
        }
        return value.number();
    }

    Keys json(Controls controls) {
        Keys held = new Keys();
        rules.inputs().forEach(input -> held.put(input.name(), controls.value(input)));
        Keys keys = new Keys()
                .put("playing", controls.playing())
                .put("stick", List.of(controls.stickX(), controls.stickZ()))
                .put("inputs", held);
        return controls.changes().isEmpty()
                ? keys
                : keys.put(
                        "changes", controls.changes().stream().map(Codec::json).toList());
    }

    private static Keys json(InputChange change) {
        return new Keys()
                .put("input", change.button().name())
                .put("down", change.down())
                .put("fraction", change.fraction());
    }

    private InputChange change(Json json) {
        ChildAction keys = new ChildAction(json);
        return new InputChange(
                ChildAction.named("input", keys.text("input"), inputs),
                keys.flag("down"),
                keys.number("fraction", 0, 1));
    }

    Controls controls(Json json) {
        List<Json> stick = json.get("stick").items();
        if (stick.size() != 2) {
            throw json.expected("controls with a stick of two numbers");
        }
        double[] values = new double[inputs.size()];
        json.get("inputs")
                .keys()
                .forEach((name, value) ->
                        values[ChildAction.named("input", name, inputs).index()] = scalar(value));
        return Controls.of(
                        rules.inputs(),
                        stick.get(0).number(),
                        stick.get(1).number(),
                        values,
                        new ChildAction(json).flag("playing", true))
                .withChanges(
                        json.get("changes").items().stream().map(this::change).toList());
    }
}
