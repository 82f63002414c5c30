package dev.lagbench.netcode.replay;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Input;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.View;
import dev.lagbench.measure.Metric;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.InputWindow;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.Predictor;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.netcode.parts.TimestampEcho;
import dev.lagbench.netcode.view.Interpolator;
import dev.lagbench.node.BadMessage;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers, applies and keeps one input per tick, and reconciles them with each new snapshot. */
final class ReplayClient implements Client {
    /** Far more than two clocks can differ by. */
    private static final double FASTEST_SERVER = 2;

    private final ClientNode node;
    private final ClientReport report;
    private final ReconciliationSettings settings;
    private final Predictor predictor;
    private final Interpolator others;
    private final InputWindow window;
    private final Cadence stamps;
    private final long joinedAt;
    private long nextOrder;
    private long serverTick = -1;
    private boolean connected = true;
    private boolean waiting;

    ReplayClient(ClientNode node, ReconciliationSettings settings) {
        this.node = node;
        this.report = node.report();
        this.settings = settings;
        this.predictor = new Predictor(node, settings);
        this.others = new Interpolator(node, settings.views());
        this.window = new InputWindow(settings.redundancy());
        this.stamps = TimestampEcho.stamping(settings);
        this.joinedAt = node.now();
    }

    @Override
    public void onPress(Press press) {
        if (!connected) {
            report.resolved(press, ReplayModel.DISCONNECTED);
        } else if (predictor.full()) {
            report.resolved(press, ReplayModel.HISTORY_FULL);
        } else {
            predictor.orders().add(new NumberedPress(nextOrder++, predictor.newest() + 1, press));
        }
    }

    @Override
    public void onTick() {
        if (!connected) {
            return;
        }
        boolean full = predictor.full();
        if (full) {
            report.historyFull();
            if (!waiting) {
                report.count(ReplayModel.HISTORY_EXHAUSTED);
            }
        } else {
            Controls controls = node.readControls();
            predictor.advance(controls);
            window.add(controls);
        }
        waiting = full;
        send();
    }

    private void send() {
        Controls[] controls = window.newest();
        long first = predictor.newest() - controls.length + 1;
        List<NumberedPress> riding = predictor.orders().isEmpty() ? List.of() : ordersFrom(first);
        int bytes = Inputs.HEADER_BYTES + window.bytes(settings.inputBytes()) + NumberedPress.bytes(riding);
        long stamp = stamps.due() ? node.now() : TimestampEcho.NONE;
        node.send(new Inputs(ReplayModel.VERSION, first, controls, riding, predictor.confirmed(), stamp, bytes));
    }

    /** The bad packet goes beside the good ones, so nothing else is lost with it. */
    @Override
    public void onBadMessage(BadMessage kind) {
        List<Input> declared = settings.rules().inputs();
        Controls resting = Controls.beforePlay(declared).atRest();
        long next = predictor.newest() + 1;
        switch (kind) {
            case INVALID_INPUT ->
                sendBad(
                        ReplayModel.VERSION,
                        predictor.newest(),
                        Controls.of(declared, 2, 0, new double[declared.size()], true));
            case IMPOSSIBLE_SEQUENCE -> sendBad(ReplayModel.VERSION, next + 2L * settings.historyTicks(), resting);
            case INCOMPATIBLE_VERSION -> sendBad(ReplayModel.VERSION + 1, next, resting);
            default -> {}
        }
    }

    private void sendBad(int version, long number, Controls controls) {
        int bytes = Inputs.HEADER_BYTES + settings.inputBytes();
        node.send(new Inputs(version, number, new Controls[] {controls}, List.of(), 0, TimestampEcho.NONE, bytes));
    }

    private List<NumberedPress> ordersFrom(long number) {
        List<NumberedPress> orders = predictor.orders();
        int from = orders.size();
        while (from > 0 && orders.get(from - 1).number() >= number) {
            from--;
        }
        return List.copyOf(orders.subList(from, orders.size()));
    }

    @Override
    public void onMessage(Message message) {
        Snapshot snapshot = (Snapshot) message;
        Metric.Counter error = errorIn(snapshot);
        if (error != null) {
            report.count(error);
            return;
        }
        boolean fresh = snapshot.tick() > serverTick && snapshot.lastInput() >= predictor.confirmed();
        report.snapshot(fresh);
        if (!fresh) {
            return;
        }
        serverTick = snapshot.tick();
        if (snapshot.echo() != TimestampEcho.NONE) {
            report.roundTrip(node.now() - snapshot.echo());
        }
        node.simulation().see(snapshot.players());
        others.add(snapshot.tick(), snapshot.players());
        resolveOrders(snapshot);
        predictor.reconcile(
                snapshot.lastInput(), Objects.requireNonNull(snapshot.players().get(node.player())));
    }

    private Metric.@Nullable Counter errorIn(Snapshot snapshot) {
        if (snapshot.version() != ReplayModel.VERSION) {
            return ReplayModel.INCOMPATIBLE_VERSION;
        }
        if (snapshot.lastInput() > predictor.newest()) {
            return ReplayModel.IMPOSSIBLE_SEQUENCE;
        }
        double ticksSinceJoining = (double) (node.now() - joinedAt) * 1e-9 * settings.tickRate();
        return snapshot.tick() > FASTEST_SERVER * (ticksSinceJoining + 1) ? ReplayModel.TICK_JUMP : null;
    }

    /** An acknowledged command with no verdict rode in an input that the server skipped. */
    private void resolveOrders(Snapshot snapshot) {
        List<NumberedPress> orders = predictor.orders();
        while (!orders.isEmpty() && orders.get(0).number() <= snapshot.lastInput()) {
            NumberedPress order = orders.remove(0);
            Verdict verdict = ReplayModel.INPUT_LOST;
            for (PressVerdict ruling : snapshot.owedVerdicts()) {
                verdict = ruling.order().id() == order.id() ? ruling.verdict() : verdict;
            }
            report.resolved(order.press(), verdict);
        }
    }

    @Override
    public void onSession(boolean isConnected) {
        connected = isConnected;
    }

    @Override
    public @Nullable View view() {
        return others.view();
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
