package dev.lagbench.game;

import dev.lagbench.chance.Chance;
import java.util.SortedMap;
import java.util.function.BiConsumer;

/** A step's surroundings, kept so that it can run again, with its outcomes and contacts going nowhere. */
final class RepeatableStep implements Step {
    private final long tick;
    private final double seconds;
    private final int player;
    private final int entity;
    private final SortedMap<Integer, State> controlled;
    private final Arguments arguments;
    private final double pressedAt;
    private final int target;
    private final Crowd players;
    private final Chance chance;
    private final boolean authoritative;
    private int draws;

    RepeatableStep(Simulation real, boolean authoritative) {
        this.tick = real.tick();
        this.seconds = real.seconds();
        this.player = real.player();
        this.entity = real.entity();
        this.controlled = real.controlled();
        this.arguments = real.arguments();
        this.pressedAt = real.pressedAt();
        this.target = real.target();
        this.players = real.players();
        this.chance = real.drawStream();
        this.authoritative = authoritative;
    }

    /** The result of an action on a copy of a state. */
    State run(BiConsumer<State, Step> action, State from) {
        State state = from.copy();
        draws = 0;
        action.accept(state, this);
        return state;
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
        return controlled;
    }

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public double pressedAt() {
        return pressedAt;
    }

    @Override
    public void control(int other, int newController) {}

    @Override
    public int target() {
        return target;
    }

    @Override
    public Crowd players() {
        return players;
    }

    @Override
    public double random() {
        return chance.at(draws++);
    }

    @Override
    public void touch(int other) {}

    @Override
    public boolean authoritative() {
        return authoritative;
    }

    @Override
    public void outcome(int other, Change change) {}
}
