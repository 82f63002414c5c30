package dev.lagbench.game;

import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Cause;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The world as the server has it: the true state of every player and entity, and the world step. */
public final class Authority {
    /** Hears of each change that the world step makes to a player. */
    public interface Listener {
        void changed(int player, Change change, Cause cause);
    }

    private final Game game;
    private final int players;
    private final @Nullable EntityLayout entities;
    private final Controls resting;
    private final Field[] streamed;
    private final State[] states;
    private final Simulation[] simulations;
    private final List<? extends StepListener> watchers;
    private final Crowd crowd;

    /** Copies of the states as they were when this tick began, where netcode asks for those. */
    private @Nullable Crowd atTickStart;

    private final Stepping stepping = new Stepping();
    private final ArrayDeque<Runnable> pending = new ArrayDeque<>();
    private Listener listener = (player, change, cause) -> {};
    /** Where anything needs to know of the world step's own writes, what each state should be if the world step only grants. */
    private final State[] granted;

    private long tick;

    /** Takes a first state, a stream for predicted draws and a watcher for each player. An inexact world has the game's {@code drift} and {@code client_precision}, as the first peer's does. */
    public Authority(
            Rules rules,
            List<State> first,
            IntFunction<Chance> chance,
            List<? extends StepListener> watchers,
            boolean inexact) {
        this.game = rules.game();
        this.players = first.size();
        this.entities = rules.entities;
        this.resting = Controls.beforePlay(rules.inputs()).atRest();
        this.streamed = rules.streamed;
        this.states =
                Stream.concat(first.stream(), rules.spawnEntities().stream()).toArray(State[]::new);
        this.watchers = watchers;
        this.crowd = new Crowd(states.clone(), entities);
        this.granted = rules.checked() || streamed.length > 0 || entities != null
                ? Arrays.stream(states).map(State::copy).toArray(State[]::new)
                : new State[0];
        this.simulations = new Simulation[states.length];
        for (int number = 0; number < states.length; number++) {
            boolean player = number < players;
            simulations[number] = new Simulation(
                    rules,
                    number,
                    crowd,
                    player
                            ? chance.apply(number)
                            : chance.apply(0).split("entity").split(number),
                    player ? watchers.get(number) : new OnlyMistakes(watchers.get(0)),
                    this,
                    inexact);
        }
    }

    /** How many states it has: one for each player, and then one for each entity. */
    public int size() {
        return states.length;
    }

    public void listen(Listener changes) {
        listener = changes;
    }

    public State state(int player) {
        return states[player];
    }

    public Simulation simulation(int player) {
        return simulations[player];
    }

    /** A disconnected player keeps their state, but lets go of their entities, and nobody can see, touch or name them. */
    public void setPresent(int player, boolean present) {
        if (entities != null && !present) {
            entities.controlled(states[player]).keySet().forEach(entity -> queueControl(entity, Step.NOBODY));
        }
        crowd.put(player, present ? states[player] : null);
    }

    /** Netcode that writes a player's position itself says so here. */
    public void moved(int player) {
        crowd.moved(player);
        for (int place = 0; entities != null && place < entities.places(); place++) {
            int entity = entities.entityIn(states[player], place);
            if (entity != Step.NOBODY) {
                entities.readInto(states[entity], states[player], place);
                crowd.moved(entity);
            }
        }
    }

    /** The connected players as they are, and will be: this is no copy. */
    public Crowd players() {
        return crowd;
    }

    /** A copy of the connected players' states, which one snapshot can share among all its receivers. */
    public Crowd snapshot() {
        return crowd.frozen();
    }

    /**
     * Until this is next called, each step and command sees the other players as they are now. Netcode that steps all
     * players in turn calls it before each tick, or a later seat would see an earlier one a tick ahead.
     */
    public void beginTick() {
        if (atTickStart == null) {
            atTickStart = crowd.frozen();
            for (Simulation simulation : simulations) {
                simulation.see(atTickStart);
            }
        } else {
            atTickStart.copyFrom(crowd);
        }
    }

    /** Puts every player and entity back as they were after an earlier world step. */
    public void restore(State[] earlier) {
        for (int player = 0; player < states.length; player++) {
            states[player].copyFrom(earlier[player]);
            moved(player);
        }
    }

    /** Has the next world step make a change. */
    public void queue(int player, Change change, Cause cause) {
        pending.add(() -> change(player, change, cause));
    }

    void queueControl(int entity, int player) {
        requireEntity(entity, player);
        pending.add(() -> control(entity, player));
    }

    /** Whether no change is waiting for the next world step. */
    public boolean idle() {
        return pending.isEmpty();
    }

    /** Runs the world step: queued events and outcomes, then, while the scenario plays, the game's own. */
    public void step(long onTick, boolean playing) {
        tick = onTick;
        try {
            for (int entity = players; playing && entity < states.length; entity++) {
                if (crowd.controller(entity) == Step.NOBODY) {
                    simulations[entity].step(states[entity], resting, onTick);
                }
            }
            while (!pending.isEmpty()) {
                pending.remove().run();
            }
            if (playing) {
                stepGame();
            }
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, Authority.class).on(Step.NOBODY, onTick);
        }
    }

    private void stepGame() {
        noteGranted(0, granted.length);
        game.world(stepping);
        for (int player = 0; player < granted.length; player++) {
            checkOnlyGranted(player);
            noteStreamed(player);
        }
    }

    private void noteGranted(int from, int to) {
        for (int number = from; number < Math.min(to, granted.length); number++) {
            granted[number].copyFrom(states[number]);
        }
    }

    private void noteStreamed(int number) {
        int player = number < players ? number : crowd.controller(number);
        for (Field field : streamed) {
            if (player != Step.NOBODY && field.distance(granted[number], states[number]) != 0) {
                watchers.get(player).streamed(states[player]);
                break;
            }
        }
        if (entities != null && player != number && player != Step.NOBODY) {
            // What was written to a controlled entity has to reach the place where it is stepped.
            entities.write(states[player], entities.placeOf(states[player], number), states[number]);
        }
    }

    private void checkOnlyGranted(int player) {
        Checks checks = simulations[player].checks;
        if (checks != null && !granted[player].sameAs(states[player])) {
            checks.checkOnlyGranted(granted[player], states[player], tick);
        }
    }

    private void requireEntity(int entity, int player) {
        if (entity < players || entity >= states.length || player < Step.NOBODY || player >= players) {
            throw new IllegalArgumentException("control takes the number of an entity, and that of a player or NOBODY");
        }
    }

    private void control(int entity, int player) {
        EntityLayout layout = Objects.requireNonNull(entities);
        int former = crowd.controller(entity);
        if (player == former || (player != Step.NOBODY && crowd.get(player) == null)) {
            return;
        }
        if (player != Step.NOBODY && layout.placeOf(states[player], Step.NOBODY) < 0) {
            control(layout.entityIn(states[player], 0), Step.NOBODY);
        }
        if (former != Step.NOBODY) {
            change(former, layout.releasing(entity), Cause.CONTROL_CHANGED);
        }
        states[entity].set(layout.controller, player);
        states[entity].add(layout.handovers, 1);
        if (player != Step.NOBODY) {
            change(player, layout.taking(entity, states[entity].copy()), Cause.CONTROL_CHANGED);
        }
    }

    private void change(int number, Change change, Cause cause) {
        if (entities == null || number < players) {
            changePlayer(number, change, cause);
        } else if (crowd.controller(number) != Step.NOBODY) {
            changePlayer(crowd.controller(number), entities.changing(number, change), cause);
        } else {
            change.apply(states[number]);
            moved(number);
        }
    }

    private void changePlayer(int player, Change change, Cause cause) {
        State before = states[player].copy();
        change.apply(states[player]);
        moved(player);
        if (!before.sameAs(states[player])) {
            watchers.get(player).changed(cause, before, states[player]);
            listener.changed(player, change, cause);
        }
    }

    /** What a game's world step is handed. */
    private final class Stepping implements World {
        @Override
        public long tick() {
            return tick;
        }

        @Override
        public Crowd players() {
            return crowd;
        }

        @Override
        public void grant(int player, Change change) {
            checkOnlyGranted(player);
            change(player, change, Cause.SERVER_EVENT);
            noteGranted(player, player + 1);
            int controller = crowd.controller(player);
            noteGranted(Math.max(0, controller), controller + 1);
        }

        @Override
        public void control(int entity, int player) {
            requireEntity(entity, player);
            Authority.this.control(entity, player);
            noteGranted(0, granted.length);
        }
    }

    /** For an entity that nobody controls, which no client predicts. */
    private record OnlyMistakes(StepListener to) implements StepListener {
        @Override
        public void touched(long onTick) {}

        @Override
        public void changed(Cause cause, State before, State after) {}

        @Override
        public void mistake(String check, String message) {
            to.mistake(check, message);
        }
    }
}
