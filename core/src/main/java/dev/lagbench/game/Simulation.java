package dev.lagbench.game;

import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Cause;
import dev.lagbench.usercode.UserStack;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one player's steps and commands on one end. Netcode never calls a game in any other way. */
public final class Simulation implements Step {
    private final Game game;
    private final int player;
    private final double seconds;
    private final double drift;
    private final boolean rounds;
    private final Chance chance;
    private final StepListener watcher;
    private final @Nullable Authority authority;
    final @Nullable Checks checks;
    private Crowd crowd;
    private long tick;
    private int target = NOBODY;
    private int draws;
    private int stream;

    /** A client's. {@code chance} is the same on every end. */
    public Simulation(Rules rules, int player, Crowd crowd, Chance chance, StepListener watcher) {
        this(rules, player, crowd, chance, watcher, null, true);
    }

    Simulation(
            Rules rules,
            int player,
            Crowd crowd,
            Chance chance,
            StepListener watcher,
            @Nullable Authority authority,
            boolean inexact) {
        this.game = rules.game();
        this.player = player;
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
        begin(onTick, NOBODY, 0);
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
            throw CodeFailure.of(thrown, Simulation.class).on(player, onTick);
        }
        if (drift != 0) {
            state.move((state.x() - x) * drift, 0, (state.z() - z) * drift);
        }
        if (rounds) {
            state.roundToFloats();
        }
        moved();
    }

    private void moved() {
        if (authority != null) {
            authority.moved(player);
        }
    }

    public Verdict check(Command command, int named, State state, long onTick) {
        if (named != NOBODY && crowd.get(named) == null) {
            return Verdict.ENTITY_GONE;
        }
        begin(onTick, named, 2 * command.index() + 1);
        State before = checks == null ? state : state.copy();
        Verdict verdict = ask(command, state);
        if (checks != null) {
            checks.checkWroteNothing(command, before, state, onTick);
        }
        return verdict;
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
        try {
            if (checks != null) {
                checks.rehearse("the effect of '" + command.name() + "'", command.rule()::apply, state, this);
            }
            command.rule().apply(state, this);
            moved();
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
        if (command.rule().range() == 0) {
            return NOBODY;
        }
        int nearest = NOBODY;
        double least = Double.POSITIVE_INFINITY;
        for (int other : crowd.near(me.x(), me.z(), command.rule().range(), player)) {
            double distance = Field.POSITION.distance(me, Objects.requireNonNull(crowd.get(other)));
            if (distance < least || (distance == least && lot(other) < lot(nearest))) {
                least = distance;
                nearest = other;
            }
        }
        int first = nearest == NOBODY ? (int) (lot(player) * (crowd.size() - 1)) : 0;
        for (int step = 0; nearest == NOBODY && step < crowd.size() - 1; step++) {
            int other = (player + 1 + (first + step) % (crowd.size() - 1)) % crowd.size();
            nearest = crowd.get(other) == null ? NOBODY : other;
        }
        return nearest;
    }

    private double lot(int other) {
        return chance.split("target").at(other);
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
    public int target() {
        return target;
    }

    @Override
    public Crowd players() {
        return crowd;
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
        if (authority == null) {
            watcher.mistake(
                    "client_outcome",
                    "the game produced an outcome on a client, on tick " + tick
                            + "; produce it only where step.authoritative() is true");
        } else {
            authority.queue(other, change, Cause.OTHER_PLAYER);
        }
    }
}
