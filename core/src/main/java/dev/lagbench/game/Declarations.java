package dev.lagbench.game;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Where a game says what it has. Each declaration returns the handle that the game's steps use. */
public final class Declarations {
    private static final int MOST_FIELDS = 512;
    private static final int MOST_COMMAND_FIELDS = 32;
    private static final int MOST_ENTITIES = 1000;
    private static final int MOST_CONTROLLED = 8;

    final List<Field> fields = new ArrayList<>(List.of(Field.POSITION));
    final List<Input> inputs = new ArrayList<>();
    final List<Command> commands = new ArrayList<>();
    final List<GameEvent> events = new ArrayList<>();
    final Map<String, Boolean> bodies = new LinkedHashMap<>();
    final List<Map<String, String>> script = new ArrayList<>();
    int slots = Field.POSITION.kind().slots;
    final Map<String, Start> entities = new LinkedHashMap<>();
    int mostControlled = 1;
    double snapDistance = 2;

    private final double tickRate;
    private final Walls walls;

    Declarations(double tickRate, Walls walls) {
        this.tickRate = tickRate;
        this.walls = walls;
    }

    /** The nearest whole number of ticks, and at least one for any time above zero. */
    public int ticks(long nanos) {
        return nanos == 0 ? 0 : Math.max(1, Nanos.toTicks(nanos, tickRate));
    }

    /** Ticks in a second. */
    public double tickRate() {
        return tickRate;
    }

    /** The scenario's {@code game.walls}. */
    public Walls walls() {
        return walls;
    }

    /** Declares part of the player's own motion. A vector named {@code velocity} gives the speed for smoothing. */
    public Field motion(Field field) {
        return place(field, true);
    }

    /** Declares something that is the server's to keep, such as charges or a cooldown. */
    public Field kept(Field field) {
        return place(field, false);
    }

    /** Declares a kept timer that counts ticks down from at most this many. */
    public Field timer(String name, int mostTicks) {
        return kept(Field.number(name).between(0, mostTicks));
    }

    Field place(Field field, boolean motion) {
        requireNew("field", field.name(), fields.stream().map(Field::name).toList());
        if (fields.size() == MOST_FIELDS) {
            throw new BadValue("a game may declare at most " + MOST_FIELDS + " fields");
        }
        Field placed = field.at(slots, motion);
        slots += field.kind().slots;
        fields.add(placed);
        return placed;
    }

    /** Sets the game's own tolerance for position, in metres, in place of 5cm. */
    public void positionWithin(double metres) {
        fields.set(0, Field.POSITION.within(metres));
    }

    /** Sets the game's own snap distance, in metres, in place of 2m. */
    public void snapDistance(double metres) {
        snapDistance = metres;
    }

    public Input input(String name, Input.Kind kind) {
        requireNewKey(name);
        Input input = new Input(name, kind, inputs.size());
        inputs.add(input);
        return input;
    }

    public void command(String name, Rule rule, List<String> refusals) {
        requireNewKey(name);
        List<CommandField> carried = Stream.concat(
                        rule.fields().stream(), rule.ray().stream().map(ray -> Ray.AIM))
                .toList();
        if (carried.size() > MOST_COMMAND_FIELDS
                || carried.stream()
                                .filter(field -> field.kind() == CommandField.Kind.THROUGH)
                                .count()
                        > 1) {
            throw new BadValue("the command '" + name + "' may have at most " + MOST_COMMAND_FIELDS
                    + " fields, and act through one entity");
        }
        List<String> names = carried.stream().map(CommandField::name).toList();
        for (int i = 0; i < names.size(); i++) {
            requireNew("command field", names.get(i), names.subList(0, i));
        }
        commands.add(new Command(name, commands.size(), rule, List.copyOf(refusals), carried));
    }

    /**
     * Declares something that players can take control of, such as a vehicle. It has the same fields and steps as a
     * player. In {@link Step#players}, entities follow the players in the order in which they are declared.
     */
    public void entity(String name, Start start) {
        requireNew("entity", name, List.copyOf(entities.keySet()));
        if (entities.size() == MOST_ENTITIES) {
            throw new BadValue("a game may declare at most " + MOST_ENTITIES + " entities");
        }
        entities.put(name, start);
    }

    /** Sets how many entities a player can control at once, in place of one. */
    public void mostControlled(int count) {
        if (count < 1 || count > MOST_CONTROLLED) {
            throw new BadValue("a player can control from 1 to " + MOST_CONTROLLED + " entities");
        }
        mostControlled = count;
    }

    public void event(String name, Change change) {
        event(name, 0, ticks -> change);
    }

    /** Declares an event whose length a timeline entry can set with {@code for}. */
    public void event(String name, int usualTicks, IntFunction<Change> change) {
        requireNew("event", name, events.stream().map(GameEvent::name).toList());
        events.add(new GameEvent(name, usualTicks, change));
    }

    /**
     * Declares a kind of body that {@code players[].body} can choose; the first is the default.
     *
     * @param driven whether its stick is a wheel and a throttle, rather than a direction to go in
     */
    public void body(String name, boolean driven) {
        bodies.put(name, driven);
    }

    /** Adds a line to the script of players who have none, with the keys of a scenario's script. */
    public void script(Map<String, String> line) {
        script.add(new TreeMap<>(line));
    }

    private void requireNewKey(String name) {
        requireNew("input", name, inputs.stream().map(Input::name).toList());
        requireNew("command", name, commands.stream().map(Command::name).toList());
    }

    private static void requireNew(String what, String name, List<String> taken) {
        if (Names.find(name, taken).isPresent()) {
            throw new BadValue("the game already has the " + what + " '" + name + "'; choose another name");
        }
    }
}
