package dev.lagbench.netcode.tick;

import dev.lagbench.game.Controls;
import dev.lagbench.game.State;
import dev.lagbench.game.View;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.InputWindow;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.Predictor;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.netcode.parts.TimestampEcho;
import dev.lagbench.netcode.view.Interpolator;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps its lead over the server, predicts each tick, and compares each snapshot with that tick's prediction. */
final class TickClient implements Client {
    private static final double JUMP_TICKS = 10;
    private static final double MOST_STEERING = 0.05;

    private final ClientNode node;
    private final ClientReport report;
    private final ReconciliationSettings settings;
    private final Predictor predictor;
    private final Interpolator others;
    private final InputWindow window;
    private final LeadEstimate lead;
    private final Outbox outbox;
    private final Cadence stamps;
    private Controls controls;
    /** The newest snapshot, while it is of a tick that the client has not run. */
    private @Nullable TickSnapshot ahead;

    private long serverTick = -1;
    private boolean connected = true;

    /** Whether it waits to start over, from a snapshot that is past every tick that it has run. */
    private boolean joining = true;

    private boolean pausing;

    TickClient(ClientNode node, TickSettings settings, Controls beforePlay) {
        this.node = node;
        this.report = node.report();
        this.settings = settings.common();
        this.predictor = new Predictor(node, this.settings);
        this.others = new Interpolator(node, this.settings.views());
        this.window = new InputWindow(this.settings.redundancy());
        this.lead = new LeadEstimate(settings);
        this.outbox = new Outbox(report, settings, predictor.orders());
        this.stamps = TimestampEcho.stamping(this.settings);
        this.controls = beforePlay;
    }

    @Override
    public void onPress(Press press) {
        if (connected) {
            outbox.add(press);
        } else {
            report.resolved(press, TickModel.LATE);
        }
    }

    @Override
    public void onTick() {
        outbox.turnPassed();
        if (!connected) {
            return;
        }
        double target = lead.tickAt(node.tickDueAt());
        if (ahead != null && lead.known() && (joining || ahead.tick() > predictor.limit())) {
            startOver(ahead, Math.round(lead.tickAt(node.now())));
        }
        double behind = target - (double) (predictor.newest() + 1);
        pausing = behind < -JUMP_TICKS || (pausing && behind < -0.5);
        if (joining || pausing) {
            send();
        } else if (predictor.full()) {
            report.historyFull();
            send();
        } else if (behind > JUMP_TICKS) {
            jumpTo(Math.min(Math.round(target), predictor.limit()));
        } else {
            node.hurry(Math.max(-1, Math.min(1, behind)) * MOST_STEERING);
            runTick();
        }
    }

    /** Takes the server's state as it is. The server rests a silent player, so the ticks up to the target do too. */
    private void startOver(TickSnapshot snapshot, long target) {
        controls = controls.playing() ? controls.atRest() : controls;
        predictor.restart(snapshot.tick(), mine(snapshot), target - 1, controls);
        window.clear();
        ahead = null;
        joining = false;
    }

    /** Runs the missed ticks. A press waits for the last of them, since it was made now and not back then. */
    private void jumpTo(long tick) {
        while (predictor.newest() + 1 < tick) {
            advance();
        }
        runTick();
    }

    private void runTick() {
        if (outbox.anyWaiting()) {
            outbox.release(predictor.newest() + 1);
        }
        advance();
    }

    private void advance() {
        controls = node.readControls();
        predictor.advance(controls);
        window.add(controls);
        // First, so that a correction for this very input finds it on its way.
        send();
        if (ahead != null && ahead.tick() <= predictor.newest()) {
            predictor.reconcile(ahead.tick(), mine(ahead));
            ahead = null;
        }
    }

    private void send() {
        Controls[] newest = window.newest();
        List<NumberedPress> orders = outbox.unanswered();
        int bytes = TickInputs.HEADER_BYTES + window.bytes(settings.inputBytes()) + NumberedPress.bytes(orders);
        node.send(new TickInputs(
                predictor.newest() - newest.length + 1,
                newest,
                orders,
                outbox.firstOpenId(),
                serverTick,
                node.tickDueAt(),
                stamps.due() ? node.now() : TimestampEcho.NONE,
                bytes));
    }

    @Override
    public void onMessage(Message message) {
        if (!connected) {
            return;
        }
        TickSnapshot snapshot = (TickSnapshot) message;
        report.snapshot(snapshot.tick() > serverTick);
        if (snapshot.tick() <= serverTick) {
            return;
        }
        serverTick = snapshot.tick();
        if (snapshot.echo() != TimestampEcho.NONE) {
            report.roundTrip(node.now() - snapshot.echo());
            lead.roundTrip(node.now() - snapshot.echo());
        }
        lead.add(snapshot);
        node.simulation().see(snapshot.players());
        others.add(snapshot.tick(), snapshot.players());
        outbox.resolve(snapshot.owedVerdicts());
        if (snapshot.tick() > predictor.newest()) {
            ahead = snapshot;
        } else if (!joining) {
            predictor.reconcile(snapshot.tick(), mine(snapshot));
        }
    }

    private State mine(TickSnapshot snapshot) {
        return Objects.requireNonNull(snapshot.players().get(node.player()));
    }

    @Override
    public void onSession(boolean isConnected) {
        connected = isConnected;
        joining = true;
        ahead = null;
        // The server would repeat an input of the old session, where it should rest.
        window.clear();
        outbox.refuseWaiting(TickModel.LATE);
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
        return joining || pausing || predictor.full() || outbox.anyWaiting() ? -1 : predictor.newest() + 1;
    }
}
