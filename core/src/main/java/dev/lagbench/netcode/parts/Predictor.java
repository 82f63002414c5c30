package dev.lagbench.netcode.parts;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.StateRing;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A client's present state, the inputs and commands that the server has yet to confirm, and what they led to. */
public final class Predictor {
    private final Simulation simulation;
    private final ClientReport report;
    private final ReconciliationSettings settings;
    private final State present;
    private final List<NumberedPress> orders = new ArrayList<>();
    private final State scratch;
    // Rings by number, of each input and the state after it.
    private @Nullable Controls[] inputs = new Controls[4];
    private StateRing states;
    private long confirmed;
    private long newest;

    public Predictor(ClientNode node, ReconciliationSettings settings) {
        this.simulation = node.simulation();
        this.report = node.report();
        this.settings = settings;
        this.present = node.firstState();
        this.scratch = present.copy();
        this.states = new StateRing(present, inputs.length);
        states.put(0, present);
    }

    public State present() {
        return present;
    }

    /** The number of the newest input that the server has reported on. */
    public long confirmed() {
        return confirmed;
    }

    public long newest() {
        return newest;
    }

    /** The furthest number that the history has room for. */
    public long limit() {
        return confirmed + settings.historyTicks();
    }

    public boolean full() {
        return newest >= limit();
    }

    /** The commands that have no verdict yet, oldest first. The caller adds and removes them. */
    public List<NumberedPress> orders() {
        return orders;
    }

    /** Steps the next input, after any orders that bear its number. */
    public void advance(Controls controls) {
        stepNext(controls);
        report.madeInput(newest, controls, present);
        report.buffer("history", (int) (newest - confirmed), settings.historyTicks());
    }

    private void stepNext(Controls controls) {
        if (newest + 1 - confirmed >= inputs.length) {
            grow();
        }
        inputs[slot(++newest)] = controls;
        step(newest, controls);
    }

    /** Drops the history for the server's state after a tick past {@link #newest}, and runs on from it with no input. */
    public void restart(long number, State actual, long runUntil, Controls resting) {
        State shown = present.copy();
        present.copyFrom(actual);
        confirmed = number;
        newest = number;
        states.put(number, actual);
        while (newest < Math.min(runUntil, limit() - 1)) {
            stepNext(resting);
        }
        if (settings.tolerance().agree(shown, actual)) {
            report.confirmed(number, shown, actual);
        } else {
            reportCorrection(number, shown, actual, shown, n -> null);
        }
    }

    private void step(long number, Controls controls) {
        if (!orders.isEmpty()) {
            runOrders(number);
        }
        simulation.step(present, controls, number);
        states.put(number, present);
    }

    private void runOrders(long number) {
        for (int i = 0; i < orders.size(); i++) {
            NumberedPress order = orders.get(i);
            if (order.number() == number) {
                Press press = order.press();
                boolean ran = simulation
                        .run(press.command(), press.target(), present, number)
                        .accepted();
                report.predicted(press, number, ran, ran);
            }
        }
    }

    /** Takes the server's state after an input from {@link #confirmed} to {@link #newest}. */
    public void reconcile(long number, State actual) {
        State predicted = states.get(number, scratch);
        if (settings.tolerance().agree(predicted, actual)) {
            report.confirmed(number, predicted, actual);
            if (settings.always()) {
                replayFrom(number, actual);
                states.put(number, actual);
            }
        } else {
            correct(number, predicted, actual);
        }
        confirmed = number;
    }

    private void replayFrom(long number, State actual) {
        present.copyFrom(actual);
        for (long again = number + 1; again <= newest; again++) {
            step(again, Objects.requireNonNull(inputs[slot(again)]));
        }
        report.count(Metrics.REPLAYED_TICKS, (int) (newest - number));
    }

    private void correct(long number, State predicted, State actual) {
        State shown = present.copy();
        replayFrom(number, actual);
        reportCorrection(number, predicted, actual, shown, this::predictionOf);
        states.put(number, actual);
    }

    private void reportCorrection(
            long number, State predicted, State actual, State shown, LongFunction<@Nullable State> history) {
        double metres = settings.rules().distance(shown, present);
        report.corrected(new Correction(
                number,
                predicted,
                actual,
                metres,
                (int) Math.max(0, newest - number),
                settings.smoothing().snaps(metres, actual),
                null,
                history));
    }

    private @Nullable State predictionOf(long number) {
        return number >= confirmed && number <= newest ? states.get(number, present.copy()) : null;
    }

    private int slot(long number) {
        return (int) number & (inputs.length - 1);
    }

    /** The ring is only as long as the round trip has needed, so that it stays in the processor's cache. */
    private void grow() {
        @Nullable Controls[] moreInputs = new Controls[inputs.length * 2];
        StateRing moreStates = new StateRing(present, moreInputs.length);
        for (long number = confirmed; number <= newest; number++) {
            moreInputs[(int) number & (moreInputs.length - 1)] = inputs[slot(number)];
            moreStates.put(number, states.get(number, scratch));
        }
        inputs = moreInputs;
        states = moreStates;
    }
}
