package dev.lagbench.game;

import dev.lagbench.settings.Names;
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
    private final List<Field> ownFields;
    final Field[] streamed;
    final @Nullable EntityLayout entities;
    private final List<Input> inputs;
    private final List<Command> commands;
    private final boolean sized;
    private final int stateBytes;
    private final int inputBytes;

    /** Throws {@code BadValue} where the settings make the game declare something impossible. */
    public Rules(GameType type, Values settings, double tickRate) {
        this(type, settings, tickRate, List.of());
    }

    /** {@code presses} are the netcode's own. Each that the game lacks becomes a command that is allowed and does nothing. */
    public Rules(GameType type, Values settings, double tickRate, List<String> presses) {
        this.type = type;
        this.settings = settings;
        this.tickRate = tickRate;
        this.declared = new Declarations(tickRate, new Walls(settings.get(GameSettings.WALLS)));
        this.game = type.create(settings, declared);
        if (game == null) {
            throw new CodeFailure("your create() gave null in place of a Game");
        }
        for (String press : presses) {
            if (Names.find(press, declared.commands.stream().map(Command::name).toList())
                    .isEmpty()) {
                declared.command(press, new NoEffect(), List.of());
            }
        }
        this.ownFields = List.copyOf(declared.fields);
        this.streamed = ownFields.stream().filter(Field::streamed).toArray(Field[]::new);
        this.entities = declared.entities.isEmpty() ? null : new EntityLayout(declared);
        this.fields = List.copyOf(declared.fields);
        this.inputs = List.copyOf(declared.inputs);
        this.inputBytes =
                settings.find(GameSettings.INPUT_SIZE).map(Double::intValue).orElse(packedBytes(inputs));
        this.commands = List.copyOf(declared.commands);
        this.sized = settings.has(GameSettings.SNAPSHOT_SIZE);
        this.stateBytes = settings.find(GameSettings.SNAPSHOT_SIZE)
                .map(Double::intValue)
                .orElse(ownFields.stream().mapToInt(field -> field.kind().bytes).sum());
        if (declared.bodies.isEmpty()) {
            declared.body(type.name(), false);
        }
    }

    private record NoEffect() implements Rule {
        @Override
        public Verdict check(State me, Step step) {
            return Verdict.ACCEPTED;
        }

        @Override
        public void apply(State me, Step step) {}
    }

    public Walls walls() {
        return declared.walls();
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

    /** Every field of a player's state, which holds the entities that they control as well. */
    public List<Field> fields() {
        return fields;
    }

    /** The fields that the game declared. */
    List<Field> ownFields() {
        return ownFields;
    }

    /** The game's field whose tolerance this one takes: itself, or the player's where it is an entity's. */
    Field declaredAs(Field field) {
        return entities == null ? field : entities.original(field);
    }

    /** The names of the game's entities, in the order of their numbers. */
    public List<String> entities() {
        return List.copyOf(declared.entities.keySet());
    }

    List<State> spawnEntities() {
        return declared.entities.values().stream().map(this::spawn).toList();
    }

    /** How far apart two states of a player are: the most of their own body and of each entity that is in both. */
    public double distance(State a, State b) {
        double own = Field.POSITION.distance(a, b);
        return entities == null ? own : Math.max(own, entities.distance(a, b));
    }

    /** Whether a field means the same in two states of a player. That of an entity which has changed hands does not. */
    public boolean comparable(Field field, State a, State b) {
        return entities == null || entities.comparable(field, a, b);
    }

    /** Whether a field says which entity a player controls. */
    public boolean namesEntity(Field field) {
        return entities != null && entities.isPlace(field);
    }

    /** The names of the entities that a player controls. */
    public List<String> controlled(State player, int players) {
        return entities == null
                ? List.of()
                : entities.controlled(player).keySet().stream()
                        .map(entity -> entities().get(entity - players))
                        .toList();
    }

    /** The kind of body that a player's stick works: that of the first entity that they control, or else their own. */
    public String steered(State player, String ownBody, int players) {
        return controlled(player, players).stream()
                .findFirst()
                .map(declared.entities::get)
                .map(Start::body)
                .orElse(ownBody);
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
        for (Command command : commands) {
            if (!command.arguments().fields().isEmpty()) {
                reasons.add(Verdict.MALFORMED.reason());
            }
            if (command.through() != null) {
                reasons.add(Verdict.NOT_CONTROLLED.reason());
            }
        }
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
        return inputBytes;
    }

    private static int packedBytes(List<Input> inputs) {
        int bits = 16;
        for (Input input : inputs) {
            bits += switch (input.kind()) {
                case BUTTON, TIMED, EDGE -> 1;
                case AXIS -> 8;
                case ANGLE -> 16;
            };
        }
        return (bits + 7) / 8;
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
