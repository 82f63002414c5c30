package dev.lagbench.game;

import dev.lagbench.settings.Amount;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The prediction checks of one player on one end. They run a sample of steps again on copies, where nothing that the
 * step does can be seen, and name what breaks the rules of prediction.
 */
final class Checks {
    /** A prime, so that the sample does not fall in step with anything that a game does once a second. */
    private static final int SAMPLE_EVERY = 13;

    /** A long run has samples to spare, so after this many steps it takes fewer. */
    private static final int CLOSELY_WATCHED = 4096;

    private static final int LATER_EVERY = 101;

    private static final int REPEATS_TO_BE_SURE = 32;

    /** A step or a command's effect that can be run again. */
    private record Trial(String what, BiConsumer<State, Step> action, State before, State after, RepeatableStep step) {}

    private final List<Field> fields;
    private final StepListener watcher;
    private @Nullable Trial first;
    private @Nullable Trial previous;
    private boolean differenceExplained;
    private long steps;
    private long nextSample = SAMPLE_EVERY;

    Checks(Rules rules, StepListener watcher) {
        this.fields = rules.fields();
        this.watcher = watcher;
    }

    boolean sampled() {
        if (++steps < nextSample) {
            return false;
        }
        nextSample += steps < CLOSELY_WATCHED ? SAMPLE_EVERY : LATER_EVERY;
        return true;
    }

    /** Checks an action that is about to run for real on this state. */
    void rehearse(String what, BiConsumer<State, Step> action, State state, Simulation real) {
        RepeatableStep step = new RepeatableStep(real, real.authoritative());
        State after = step.run(action, state);
        Trial trial = new Trial(what, action, state.copy(), after, step);
        checkStreamedUntouched(trial);
        if (!repeats(trial)) {
            return;
        }
        if (real.authoritative()) {
            compareWithClient(trial, real);
        } else {
            rehearseEarlier(trial);
        }
    }

    private void checkStreamedUntouched(Trial trial) {
        for (Field field : fields) {
            if (field.streamed() && field.distance(trial.before(), trial.after()) != 0) {
                watcher.mistake(
                        "undeclared_write",
                        trial.what() + " on tick " + trial.step().tick() + " wrote '" + field.name()
                                + "', which is streamed; write it only in the world step");
            }
        }
    }

    /** A step that does not repeat can differ from a client's by chance, so that is ruled out first. */
    private void compareWithClient(Trial trial, Simulation real) {
        if (differenceExplained) {
            return;
        }
        Field field = firstDifference(
                trial.after(), new RepeatableStep(real, false).run(trial.action(), trial.before()), true);
        if (field == null) {
            return;
        }
        differenceExplained = true;
        if (IntStream.range(0, REPEATS_TO_BE_SURE).allMatch(again -> repeats(trial))) {
            watcher.mistake(
                    "undeclared_write",
                    trial.what() + " on tick " + real.tick() + " wrote '" + field.name()
                            + "' on the server alone; make the change in the world step, with World.grant");
        }
    }

    /** A clock, or state that changes slowly, shows only over time. A client's view of others is a copy, so it keeps. */
    private void rehearseEarlier(Trial trial) {
        if (first != null && previous != null && repeats(first)) {
            repeats(previous);
        }
        previous = trial;
        if (first == null || first.before().sameAs(first.after())) {
            first = trial;
        }
    }

    private boolean repeats(Trial trial) {
        Field field = firstDifference(trial.after(), trial.step().run(trial.action(), trial.before()), false);
        if (field != null) {
            watcher.mistake(
                    "unrepeatable_step",
                    trial.what() + " on tick " + trial.step().tick() + " gave another '"
                            + field.name()
                            + "' when it ran again from the same state: it keeps state outside the declared"
                            + " fields, reads a clock, or draws a number other than step.random()");
        }
        return field == null;
    }

    /** Such a state differs from itself, so every other check would give a wrong reason. */
    void requireFinite(State state) {
        for (double value : state.values) {
            if (!Double.isFinite(value)) {
                Field field = firstDifference(state, state, false);
                throw new CodeFailure(
                        (field == null ? "a field" : "the field '" + field.name() + "'") + " has become " + value);
            }
        }
    }

    /** Names a check that wrote to the state. */
    void checkWroteNothing(Command command, State before, State after, long tick) {
        Field field = firstDifference(before, after, false);
        if (field != null) {
            watcher.mistake(
                    "check_writes",
                    "the check of '" + command.name() + "' on tick " + tick + " wrote '" + field.name()
                            + "'; a refusal undoes nothing, so write only in the effect");
        }
    }

    /** Names a world step that wrote to the player other than by a grant. */
    void checkOnlyGranted(State granted, State after, long tick) {
        Field field = firstDifference(granted, after, true);
        if (field != null) {
            watcher.mistake(
                    "undeclared_write",
                    "the world step on tick " + tick + " wrote '" + field.name()
                            + "' directly; make the change with World.grant");
        }
    }

    private @Nullable Field firstDifference(State a, State b, boolean predictedOnly) {
        for (Field field : fields) {
            if (field.distance(a, b) != 0 && !(predictedOnly && field.tolerance() == Amount.UNLIMITED)) {
                return field;
            }
        }
        return null;
    }
}
