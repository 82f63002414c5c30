package dev.lagbench.game;

import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Cause;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The world as the server has it: every player's true state, and the world step. */
public final class Authority {
    /** Hears of each change that the world step makes to a player. */
    public interface Listener {
        void changed(int player, Change change, Cause cause);
    }

    private record Pending(int player, Change change, Cause cause) {}

    private final Game game;
    private final State[] states;
    private final Simulation[] simulations;
    private final List<? extends StepListener> watchers;
    private final Crowd crowd;

    /** Copies of the states as they were when this tick began, where netcode asks for those. */
    private @Nullable Crowd atTickStart;

    private final Stepping stepping = new Stepping();
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();
    private Listener listener = (player, change, cause) -> {};
    /** Where prediction checks are on, what each state should be if the world step only grants. */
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
        this.states = first.toArray(State[]::new);
        this.watchers = watchers;
        this.crowd = new Crowd(states.clone());
        this.granted = rules.checked() ? first.stream().map(State::copy).toArray(State[]::new) : new State[0];
        this.simulations = new Simulation[states.length];
        for (int player = 0; player < states.length; player++) {
            simulations[player] =
                    new Simulation(rules, player, crowd, chance.apply(player), watchers.get(player), this, inexact);
        }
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

    /** A disconnected player keeps their state, but no other player can see, touch or name them. */
    public void setPresent(int player, boolean present) {
        crowd.put(player, present ? states[player] : null);
    }

    /** Netcode that writes a player's position itself says so here. */
    public void moved(int player) {
        crowd.moved(player);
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

    /** Puts every player back as they were after an earlier world step. */
    public void restore(State[] earlier) {
        for (int player = 0; player < states.length; player++) {
            states[player].copyFrom(earlier[player]);
            moved(player);
        }
    }

    /** Has the next world step make a change. */
    public void queue(int player, Change change, Cause cause) {
        pending.add(new Pending(player, change, cause));
    }

    /** Whether no change is waiting for the next world step. */
    public boolean idle() {
        return pending.isEmpty();
    }

    /** Runs the world step: queued events and outcomes, then, while the scenario plays, the game's own. */
    public void step(long onTick, boolean playing) {
        tick = onTick;
        try {
            while (!pending.isEmpty()) {
                Pending next = pending.remove();
                change(next.player(), next.change(), next.cause());
            }
            if (playing) {
                stepGame();
            }
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, Authority.class).on(Step.NOBODY, onTick);
        }
    }

    private void stepGame() {
        for (int player = 0; player < granted.length; player++) {
            granted[player].copyFrom(states[player]);
        }
        game.world(stepping);
        for (int player = 0; player < granted.length; player++) {
            checkOnlyGranted(player);
        }
    }

    private void checkOnlyGranted(int player) {
        Checks checks = simulations[player].checks;
        if (checks != null && !granted[player].sameAs(states[player])) {
            checks.checkOnlyGranted(granted[player], states[player], tick);
        }
    }

    private void change(int player, Change change, Cause cause) {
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
            if (granted.length > 0) {
                granted[player].copyFrom(states[player]);
            }
        }
    }
}
