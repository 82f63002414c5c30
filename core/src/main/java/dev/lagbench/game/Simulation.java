package dev.lagbench.game;

import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Cause;
import dev.lagbench.usercode.UserStack;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one player's steps and commands on one end. Netcode never calls a game in any other way. */
public final class Simulation implements Step {
    private static final int PRESS_STREAM = Integer.MIN_VALUE;
    private final Game game;
    private final Walls walls;
    private final int player;
    private final double seconds;
    private final double drift;
    private final boolean rounds;
    private final Chance chance;
    private final StepListener watcher;
    private final @Nullable Authority authority;
    private final @Nullable EntityLayout entities;
    private final Field[] streamed;
    final @Nullable Checks checks;
    private Crowd crowd;
    private long tick;
    private int target = NOBODY;
    private int entity;

    /** The command that is being run, if one is. */
    private @Nullable Command running;

    /** The players as that command sees them, where it does not see them as a step does. */
    private @Nullable Crowd seen;

    /** The player's whole state, where the game has entities. */
    private @Nullable State whole;

    private int draws;
    private int stream;

    /** A client's. {@code chance} is the same on every end. */
    public Simulation(Rules rules, int player, Crowd crowd, Chance chance, StepListener watcher) {
        this(rules, player, crowd, chance, watcher, null, true);
    }

    /** {@code number} is that of a player, or of an entity to step while nobody controls it. */
    Simulation(
            Rules rules,
            int number,
            Crowd crowd,
            Chance chance,
            StepListener watcher,
            @Nullable Authority authority,
            boolean inexact) {
        this.game = rules.game();
        this.walls = rules.walls();
        this.player = number < crowd.players() ? number : NOBODY;
        this.entity = number;
        this.entities = player == NOBODY ? null : rules.entities;
        this.streamed = authority == null ? rules.streamed : new Field[0];
        this.seconds = 1 / rules.tickRate();
        this.drift = inexact ? rules.settings().get(GameSettings.DRIFT) : 0;
        this.rounds = inexact && rules.roundsOnClient();
        this.crowd = crowd;
        this.chance = chance;
        this.watcher = watcher;
        this.authority = authority;
        this.checks = rules.checks(watcher);
    }

    /** Gives a client the other players of its newest snapshot. */
    public void see(Crowd players) {
        crowd = players;
    }

    public void step(State state, Controls controls, long onTick) {
        if (!controls.playing()) {
            return;
        }
        if (entities != null) {
            stepEntities(entities, state, controls, onTick);
        }
        begin(onTick, NOBODY, 0);
        stepOne(state, controls);
        moved();
    }

    /** They go before the player, who may ride on one. */
    private void stepEntities(EntityLayout layout, State state, Controls controls, long onTick) {
        whole = state;
        for (int place = 0; place < layout.places(); place++) {
            entity = layout.entityIn(state, place);
            if (entity != NOBODY) {
                State controlled = layout.read(state, place);
                begin(onTick, NOBODY, -entity);
                stepOne(controlled, controls);
                layout.write(state, place, controlled);
            }
        }
        entity = player;
    }

    private void stepOne(State state, Controls controls) {
        readStreamed(state);
        double x = state.x();
        double z = state.z();
        try {
            if (checks != null && checks.sampled()) {
                checks.rehearse("the step", (me, step) -> game.step(me, controls, step), state, this);
            }
            game.step(state, controls, this);
            if (checks != null) {
                checks.requireFinite(state);
            }
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, Simulation.class).on(player, tick);
        }
        if (drift != 0) {
            state.move((state.x() - x) * drift, 0, (state.z() - z) * drift);
        }
        if (rounds) {
            state.roundToFloats();
        }
    }

    private void readStreamed(State state) {
        for (Field field : streamed) {
            State newest = crowd.get(entity);
            if (newest != null) {
                state.copyFrom(newest, field);
            }
        }
    }

    private void moved() {
        if (authority != null) {
            authority.moved(entity);
        }
    }

    /**
     * Completes a command as the player presses it, so far into a tick: the rule fills in what the script left out, and
     * a shot is aimed. {@code view} is how the others are drawn, if netcode says.
     */
    public Command press(Command command, State me, double fraction, @Nullable View view) {
        Ray ray = command.ray();
        View aimedAt = ray != null || command.rule().range() > 0 ? view : null;
        seen = aimedAt == null ? null : aimedAt.players();
        whole = me;
        Arguments values = filled(command, me);
        Shot shot = ray == null || !values.wellFormed(crowd.size())
                ? null
                : new Shot(
                        ray.cast(values, me, player, players(), walls),
                        me.copy(),
                        aimedAt == null ? View.of(Double.NaN, crowd, false) : aimedAt);
        CommandField through = command.through();
        State acting = through == null ? null : controlled().get(values.entity(through));
        Command.Pressed known = new Command.Pressed(
                fraction,
                acting == null || entities == null ? 0 : acting.get(entities.handovers),
                seen,
                aimedAt == null ? Double.NaN : aimedAt.tick(),
                shot);
        seen = null;
        return command.pressed(values, known);
    }

    private Arguments filled(Command command, State me) {
        Arguments values = command.arguments();
        if (values.needsFilling() && command.rule().fields().stream().anyMatch(CommandField::filled)) {
            begin(tick, NOBODY, PRESS_STREAM);
            try {
                values = values.filledFrom(command.rule().fill(values, me.copy(), this));
            } catch (RuntimeException thrown) {
                throw CodeFailure.of(thrown, Simulation.class).on(player, tick);
            }
        }
        Ray ray = command.ray();
        if (ray != null && !values.has(Ray.AIM)) {
            values = ray.aimed(values, me, player, players());
        }
        CommandField through = command.through();
        return through == null || values.has(through) || controlled().isEmpty()
                ? values
                : values.with(through, controlled().firstKey());
    }

    /** What either end can tell of a press without its rule. A client does not send one that this refuses. */
    public Verdict admit(Command command, State state) {
        if (!command.arguments().wellFormed(crowd.size())) {
            return Verdict.MALFORMED;
        }
        return command.through() != null && placeOf(command, state) < 0 ? Verdict.NOT_CONTROLLED : Verdict.ACCEPTED;
    }

    /** Where the player holds the entity that a command acts through; -1 if none, or if it has changed hands. */
    private int placeOf(Command command, State state) {
        CommandField through = command.through();
        if (entities == null || through == null || !command.arguments().has(through)) {
            return -1;
        }
        int place = entities.placeOf(state, command.arguments().entity(through));
        return place >= 0 && entities.handovers(state, place) == command.pressed.handovers() ? place : -1;
    }

    /** Runs part of a command on the player's state, or on that of the entity that it acts through. */
    private Verdict perform(Command command, State state, Function<State, Verdict> part) {
        Verdict admitted = admit(command, state);
        if (!admitted.accepted()) {
            return admitted;
        }
        running = command;
        look(command, state);
        whole = state;
        int place = placeOf(command, state);
        Verdict verdict;
        if (entities == null || place < 0) {
            verdict = part.apply(state);
        } else {
            entity = entities.entityIn(state, place);
            State acting = entities.read(state, place);
            verdict = part.apply(acting);
            entities.write(state, place, acting);
            entity = player;
        }
        running = null;
        seen = null;
        return verdict;
    }

    /** Has the command see what the player saw or the server went back to, and casts its ray. */
    private void look(Command command, State state) {
        Command.Rewound rewound = command.rewound;
        seen = authority == null ? command.pressed.drawn() : rewound == null ? null : rewound.players();
        Ray ray = command.ray();
        if (ray != null) {
            int hit = ray.cast(command.arguments(), state, player, players(), walls);
            target = hit != NOBODY && authority != null && crowd.get(hit) == null ? NOBODY : hit;
        }
    }

    public Verdict check(Command command, int named, State state, long onTick) {
        begin(onTick, named, 2 * command.index() + 1);
        return perform(command, state, acting -> {
            if ((named != NOBODY && crowd.get(named) == null)
                    || !command.arguments().allPresent(crowd)) {
                return Verdict.ENTITY_GONE;
            }
            State before = checks == null ? acting : acting.copy();
            Verdict verdict = ask(command, acting);
            if (checks != null) {
                checks.checkWroteNothing(command, before, acting, onTick);
            }
            return verdict;
        });
    }

    private Verdict ask(Command command, State state) {
        Verdict verdict;
        try {
            verdict = command.rule().check(state, this);
        } catch (RuntimeException thrown) {
            return faulted(command, thrown);
        }
        if (verdict != null && (verdict.accepted() || command.refusals().contains(verdict.reason()))) {
            return verdict;
        }
        watcher.mistake(
                "unsettled_command",
                "the check of '" + command.name() + "' on tick " + tick + " gave "
                        + (verdict == null
                                ? "no verdict"
                                : "the reason '" + verdict.reason() + "', which it does not declare"));
        return Verdict.FAULTED;
    }

    private Verdict faulted(Command command, RuntimeException thrown) {
        if (thrown instanceof CodeFailure failure) {
            throw failure.on(player, tick);
        }
        watcher.mistake(
                "faulted_command",
                "the rule of '" + command.name() + "' on tick " + tick + " threw "
                        + UserStack.brief(thrown, Simulation.class));
        return Verdict.FAULTED;
    }

    /** Accepted, unless the rule throws. */
    public Verdict apply(Command command, int named, State state, long onTick) {
        begin(onTick, named, 2 * command.index() + 2);
        Verdict verdict = perform(command, state, acting -> {
            if (authority != null && command.ray() != null) {
                View judged = command.rewound == null ? View.of(Double.NaN, crowd, false) : command.rewound.view();
                watcher.shot(command, new Shot(target, state.copy(), judged));
            }
            return carryOut(command, acting);
        });
        moved();
        return verdict;
    }

    private Verdict carryOut(Command command, State state) {
        try {
            if (checks != null) {
                checks.rehearse("the effect of '" + command.name() + "'", command.rule()::apply, state, this);
            }
            command.rule().apply(state, this);
            return Verdict.ACCEPTED;
        } catch (RuntimeException thrown) {
            return faulted(command, thrown);
        }
    }

    /** Checks a command, and applies it if it may run. */
    public Verdict run(Command command, int named, State state, long onTick) {
        Verdict verdict = check(command, named, state, onTick);
        return verdict.accepted() ? apply(command, named, state, onTick) : verdict;
    }

    /** Whom a press would name: the nearest player in range, or failing that any other, or nobody. Ties go by chance. */
    public int targetFor(Command command, State me) {
        double range = command.rule().range();
        Crowd drawn = Objects.requireNonNullElse(command.pressed.drawn(), crowd);
        return range == 0 ? NOBODY : Targets.choose(drawn, player, me, range, chance.split("target"));
    }

    /** A step and each command draw from streams of their own, so that one cannot shift another's draws. */
    private void begin(long onTick, int named, int drawStream) {
        tick = onTick;
        target = named;
        stream = drawStream;
        draws = 0;
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public double seconds() {
        return seconds;
    }

    @Override
    public int player() {
        return player;
    }

    @Override
    public int entity() {
        return entity;
    }

    @Override
    public SortedMap<Integer, State> controlled() {
        return entities == null || whole == null ? Collections.emptySortedMap() : entities.controlled(whole);
    }

    @Override
    public Arguments arguments() {
        return running == null ? Arguments.NONE : running.arguments();
    }

    @Override
    public double pressedAt() {
        return running == null ? (double) tick : running.pressedAt(tick);
    }

    @Override
    public int target() {
        return target;
    }

    @Override
    public Crowd players() {
        return seen == null ? crowd : seen;
    }

    @Override
    public double random() {
        return drawStream().at(draws++);
    }

    /** The first draws that the step of a tick will get, for a game that works ahead. */
    public double[] stepDraws(long onTick, int count) {
        double[] drawn = new double[count];
        Arrays.setAll(drawn, chance.split(onTick).split(0)::at);
        return drawn;
    }

    Chance drawStream() {
        return chance.split(tick).split(stream);
    }

    @Override
    public void touch(int other) {
        watcher.touched(tick);
    }

    @Override
    public boolean authoritative() {
        return authority != null;
    }

    @Override
    public void outcome(int other, Change change) {
        decide(world -> world.queue(other, change, Cause.OTHER_PLAYER));
    }

    @Override
    public void control(int other, int newController) {
        decide(world -> world.queueControl(other, newController));
    }

    private void decide(Consumer<Authority> outcome) {
        if (authority == null) {
            watcher.mistake(
                    "client_outcome",
                    "the game produced an outcome on a client, on tick " + tick
                            + "; produce it only where step.authoritative() is true");
        } else {
            outcome.accept(authority);
        }
    }
}
