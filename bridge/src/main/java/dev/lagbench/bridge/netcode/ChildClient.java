package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Json;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Field;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.View;
import dev.lagbench.measure.Cause;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Message;
import dev.lagbench.node.ReportKind;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stands in for one client of the child's netcode. */
final class ChildClient extends ChildPlayer implements Client {
    private static final int MOST_PREDICTIONS = 1 << 17;

    private final ClientNode node;
    private final ClientReport report;
    /** What the client has reported and the server has yet to confirm, which a correction is traced against. */
    private final TreeMap<Long, State> predictions = new TreeMap<>();

    private long newestMade = -1;
    private @Nullable View drawn;

    ChildClient(ChildRun match, ClientNode node) {
        super(match, node, node.report(), node.firstState());
        this.node = node;
        this.report = node.report();
        predictions.put(0L, node.firstState());
    }

    @Override
    void describe(Keys start) {
        Crowd players = node.simulation().players();
        start.put("role", "client")
                .put("states", states(player -> Objects.requireNonNull(players.get(player)), players.size()));
    }

    @Override
    public void onMessage(Message message) {
        deliver(ChildRun.SERVER, message);
    }

    @Override
    void send(ChildAction act, Payload payload) {
        node.send(payload);
    }

    @Override
    Simulation simulation(ChildAction act) {
        return node.simulation();
    }

    @Override
    @Nullable
    Object own(ChildAction act) {
        return switch (act.name()) {
            case "see" -> {
                node.simulation()
                        .see(Crowd.of(
                                match.states(act, node.simulation().players().size())));
                yield null;
            }
            case "press_again" -> json(node.pressAgain(ownPress(act, "press")));
            default -> super.own(act);
        };
    }

    @Override
    void report(ReportKind word, ChildAction act) {
        switch (word) {
            case MADE_INPUT -> madeInput(act);
            case PREDICTED ->
                report.predicted(
                        ownPress(act, "press"),
                        act.has("number") ? act.whole("number") : -1,
                        act.flag("allowed"),
                        act.flag("shown"));
            case HISTORY_FULL -> report.historyFull();
            case TIMED_OUT -> report.timedOut(ownPress(act, "press"));
            case WIPED -> report.wiped(ownPress(act, "press"), ownPress(act, "newer"));
            case SNAPSHOT -> snapshot(act);
            case CONFIRMED -> {
                long number = act.whole("number");
                report.confirmed(number, match.state(act, "predicted"), match.state(act, "actual"));
                predictions.headMap(number).clear();
            }
            case CORRECTED -> corrected(act);
            case VIEWED -> viewed(act);
            case SHOT -> report.shot(ownPress(act, "press"), match.shot(act, node.player(), players()));
            default -> throw new BadReply("only the server reports that");
        }
    }

    private void viewed(ChildAction act) {
        if (!act.has("tick")) {
            throw new BadReply("'tick' is needed, to tell how old the view is");
        }
        drawn = match.view(act, players());
    }

    @Override
    public @Nullable View view() {
        return drawn;
    }

    private int players() {
        return node.simulation().players().size();
    }

    private void snapshot(ChildAction act) {
        match.requireMessage();
        report.snapshot(act.flag("fresh"));
    }

    private void madeInput(ChildAction act) {
        newestMade = act.whole("number", Math.max(1, newestMade + 1), Math.max(1, newestMade) + ChildRun.LONGEST_JUMP);
        State predicted = match.state(act, "state");
        reported(predicted);
        report.madeInput(newestMade, match.controls(act, "controls"), predicted);
        predictions.put(newestMade, predicted);
        if (predictions.size() > MOST_PREDICTIONS) {
            predictions.pollFirstEntry();
        }
    }

    private void corrected(ChildAction act) {
        State before = match.state(act, "before");
        State after = match.state(act, "after");
        Cause cause = act.has("cause") ? match.declared().cause(act.choice("cause", Cause.values())) : null;
        if (cause == null && !match.declared().compares()) {
            throw new BadReply(
                    "'cause' is needed, since to trace one takes the reports made_input, applied and confirmed");
        }
        long number = cause == null ? act.whole("number") : 0;
        State actual = cause == null ? match.state(act, "actual") : after;
        List<Json> replayed = act.list("replayed");
        double metres = Field.POSITION.distance(before, after);
        reported(after);
        report.corrected(new Correction(
                number,
                cause == null ? match.state(act, "predicted") : before,
                actual,
                metres,
                act.has("replayed") ? replayed.size() : -1,
                act.flag("snapped", match.snaps(metres, actual)),
                cause,
                predictions::get));
        if (cause == null) {
            predictions.headMap(number).clear();
            predictions.put(number, actual);
            for (Json state : replayed) {
                predictions.put(++number, match.state(state));
            }
        }
    }
}
