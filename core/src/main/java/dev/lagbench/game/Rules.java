package dev.lagbench.game;

import dev.lagbench.settings.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A game with its settings applied and all that it declared. Immutable, and shared by every run. */
public final class Rules {
    private final GameType type;
    private final Values settings;
    private final double tickRate;
    private final Game game;
    private final Declarations declared;
    private final List<Field> fields;
    private final List<Input> inputs;
    private final List<Command> commands;
    private final boolean sized;
    private final int stateBytes;

    /** Throws {@code BadValue} where the settings make the game declare something impossible. */
    public Rules(GameType type, Values settings, double tickRate) {
        this.type = type;
        this.settings = settings;
        this.tickRate = tickRate;
        this.declared = new Declarations(tickRate, new Walls(settings.get(GameSettings.WALLS)));
        this.game = type.create(settings, declared);
        if (game == null) {
            throw new CodeFailure("your create() gave null in place of a Game");
        }
        this.fields = List.copyOf(declared.fields);
        this.inputs = List.copyOf(declared.inputs);
        this.commands = List.copyOf(declared.commands);
        this.sized = settings.has(GameSettings.SNAPSHOT_SIZE);
        this.stateBytes = settings.find(GameSettings.SNAPSHOT_SIZE)
                .map(Double::intValue)
                .orElse(fields.stream().mapToInt(field -> field.kind().bytes).sum());
        if (declared.bodies.isEmpty()) {
            declared.body(type.name(), false);
        }
    }

    public GameType type() {
        return type;
    }

    public Values settings() {
        return settings;
    }

    public double tickRate() {
        return tickRate;
    }

    Game game() {
        return game;
    }

    public List<Field> fields() {
        return fields;
    }

    public List<Input> inputs() {
        return inputs;
    }

    public List<Command> commands() {
        return commands;
    }

    public List<GameEvent> events() {
        return List.copyOf(declared.events);
    }

    public List<String> bodies() {
        return List.copyOf(declared.bodies.keySet());
    }

    public boolean driven(String body) {
        return declared.bodies.getOrDefault(body, false);
    }

    public List<Map<String, String>> script() {
        return List.copyOf(declared.script);
    }

    public double snapDistance() {
        return declared.snapDistance;
    }

    /** Every reason for which the game's own commands can be refused. */
    public List<String> refusals() {
        Set<String> reasons = new LinkedHashSet<>();
        commands.forEach(command -> reasons.addAll(command.refusals()));
        reasons.add(Verdict.ENTITY_GONE.reason());
        reasons.add(Verdict.FAULTED.reason());
        return List.copyOf(reasons);
    }

    public boolean roundsOnClient() {
        return settings.get(GameSettings.CLIENT_PRECISION) == GameSettings.Precision.FLOAT32;
    }

    /** The bytes of a snapshot that carries these players. A scenario's {@code snapshot_size} is the whole of it. */
    public int snapshotBytes(Crowd players) {
        return sized ? stateBytes : stateBytes * players.present();
    }

    /** The bytes of one player's state in a packet. */
    public int stateBytes() {
        return stateBytes;
    }

    /** The bytes of one tick's input: two for the stick or an angle, one for an axis, a bit for a button. */
    public int inputBytes() {
        int bits = 16;
        for (Input input : inputs) {
            bits += switch (input.kind()) {
                case BUTTON, EDGE -> 1;
                case AXIS -> 8;
                case ANGLE -> 16;
            };
        }
        return settings.find(GameSettings.INPUT_SIZE).map(Double::intValue).orElse((bits + 7) / 8);
    }

    public State spawn(Start start) {
        State state = new State(new double[declared.slots]);
        for (Field field : fields) {
            state.set(field, field.initial());
        }
        state.set(Field.POSITION, start.x(), 0, start.z());
        game.spawn(state, start);
        return state;
    }

    /** The prediction checks for one player on one end, or null where they are off. */
    @Nullable
    Checks checks(StepListener watcher) {
        return checked() ? new Checks(this, watcher) : null;
    }

    boolean checked() {
        return settings.get(GameSettings.checks(type));
    }

    /** Whether the scenario makes a client compute otherwise than the server. */
    public boolean differsOnClient() {
        return roundsOnClient() || settings.get(GameSettings.DRIFT) != 0;
    }
}
