package dev.lagbench.hunting;

import dev.lagbench.game.Controls;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.Predictor;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The client of {@link Planted}. */
final class PlantedClient implements Client {
    private static final Verdict GAVE_UP = Verdict.refused("input_lost");
    private static final int PATIENCE_TICKS = 60;

    private final Bug bug;
    private final ClientNode node;
    private final Predictor predictor;
    private final List<Controls> unacknowledged = new ArrayList<>();
    private final List<State> predictions = new ArrayList<>();
    private final Set<Press> open = new HashSet<>();
    private long lastSnapshot;
    private long changesSeen;
    private boolean rewindOwed;
    private boolean connected = true;

    PlantedClient(Bug bug, ClientNode node, ReconciliationSettings settings) {
        this.bug = bug;
        this.node = node;
        this.predictor = new Predictor(node, settings);
    }

    @Override
    public void onPress(Press press) {
        if (nextCommandTick() < 0) {
            node.report().resolved(press, GAVE_UP);
        } else {
            open.add(press);
            predictor.orders().add(new NumberedPress(0, predictor.newest() + 1, press));
        }
    }

    @Override
    public void onTick() {
        if (!connected) {
            return;
        }
        if (predictor.full()) {
            node.report().historyFull();
        } else {
            Controls controls = node.readControls();
            predictor.advance(controls);
            unacknowledged.add(controls);
            predictions.add(predictor.present().copy());
        }
        for (NumberedPress order : predictor.orders()) {
            if (predictor.newest() - order.number() > PATIENCE_TICKS && open.remove(order.press())) {
                node.report().resolved(order.press(), GAVE_UP);
            }
        }
        int size = unacknowledged.size();
        int sent = bug == Bug.INPUTS_NEVER_RESENT ? Math.min(64, size) : size;
        node.send(new Planted.Inputs(
                predictor.newest() - sent + 1,
                List.copyOf(unacknowledged.subList(size - sent, size)),
                List.copyOf(predictor.orders())));
    }

    @Override
    public void onMessage(Message message) {
        Planted.Snapshot snapshot = (Planted.Snapshot) message;
        boolean fresh = isNewer(snapshot.number());
        node.report().snapshot(fresh);
        if (!fresh) {
            return;
        }
        lastSnapshot = snapshot.number();
        int done = (int) (snapshot.lastInput() - predictor.confirmed());
        if (done <= 0) {
            return;
        }
        resolve(snapshot);
        rewindOwed = snapshot.changes() > changesSeen && !predictor.full();
        changesSeen = snapshot.changes();
        boolean trusts = bug == Bug.REWIND_DROPPED_WHEN_FULL && !rewindOwed;
        predictor.reconcile(snapshot.lastInput(), trusts ? predictions.get(done - 1) : snapshot.state());
        unacknowledged.subList(0, done).clear();
        predictions.subList(0, done).clear();
        if (rewindOwed) {
            predictAgain(snapshot);
        }
    }

    private void predictAgain(Planted.Snapshot snapshot) {
        State state = snapshot.state().copy();
        for (int i = 0; i < predictions.size(); i++) {
            PlantedServer.step(
                    node.simulation(),
                    state,
                    snapshot.lastInput() + 1 + i,
                    unacknowledged.get(i),
                    predictor.orders(),
                    ruling -> {});
            predictions.set(i, state.copy());
        }
    }

    private boolean isNewer(long number) {
        return switch (bug) {
            case SEQUENCE_DOES_NOT_WRAP ->
                number > lastSnapshot && (number % 256 > lastSnapshot % 256 || lastSnapshot % 256 == 255);
            case STALE_SNAPSHOT_ACCEPTED -> number != lastSnapshot;
            default -> number > lastSnapshot;
        };
    }

    private void resolve(Planted.Snapshot snapshot) {
        List<NumberedPress> orders = predictor.orders();
        while (!orders.isEmpty() && orders.get(0).number() <= snapshot.lastInput()) {
            NumberedPress order = orders.remove(0);
            if (open.remove(order.press()) || bug == Bug.LATE_ACK_RESOLVED_TWICE) {
                node.report()
                        .resolved(
                                order.press(),
                                snapshot.rulings().stream()
                                        .filter(ruling -> ruling.order().equals(order))
                                        .map(PressVerdict::verdict)
                                        .findFirst()
                                        .orElse(GAVE_UP));
            }
        }
    }

    @Override
    public void onSession(boolean isConnected) {
        connected = isConnected;
    }

    @Override
    public State state() {
        return predictor.present();
    }

    @Override
    public long nextCommandTick() {
        return connected && !predictor.full() ? predictor.newest() + 1 : -1;
    }
}
