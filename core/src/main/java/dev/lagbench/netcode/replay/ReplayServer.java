package dev.lagbench.netcode.replay;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Verdict;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.PlayerSession;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.netcode.parts.TimestampEcho;
import dev.lagbench.netcode.view.LagCompensation;
import dev.lagbench.node.BadMessage;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Applies unseen inputs in order as they arrive, one step each, and skips those that no packet brought. */
final class ReplayServer implements Server {
    private final ServerNode node;
    private final ReconciliationSettings settings;
    private final LagCompensation history;
    private final Cadence snapshots;
    private final Session[] sessions;
    private long tick;

    ReplayServer(ServerNode node, ReconciliationSettings settings) {
        this.node = node;
        this.settings = settings;
        this.history = new LagCompensation(node, settings.views());
        this.snapshots = new Cadence(settings.snapshotRate(), settings.tickRate());
        this.sessions =
                IntStream.range(0, node.players()).mapToObj(Session::new).toArray(Session[]::new);
    }

    @Override
    public void onMessage(int player, Message message) {
        sessions[player].receive((Inputs) message);
    }

    @Override
    public void onTick() {
        history.stepWorld(++tick);
        if (snapshots.due()) {
            Crowd players = history.snapshot();
            for (Session session : sessions) {
                if (tick >= session.silentUntil) {
                    session.sendSnapshot(players);
                }
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        sessions[player].setConnected(connected);
    }

    @Override
    public void onBadMessage(int player, BadMessage kind) {
        switch (kind) {
            case STALE_SNAPSHOT -> sessions[player].sendBad(-1);
            case TICK_JUMP -> sessions[player].sendBad(Integer.MAX_VALUE + tick);
            // A history runs out for want of messages. The last snapshot may have confirmed the client's newest input.
            case HISTORY_EXHAUSTED -> sessions[player].silentUntil = tick + settings.historyTicks() + 3;
            default -> {}
        }
    }

    /** One player's place in their stream of inputs. */
    private final class Session extends PlayerSession {
        private final TimestampEcho echo = new TimestampEcho();
        private final List<PressVerdict> owedVerdicts = new ArrayList<>();
        private long lastInput;
        private long silentUntil;

        Session(int player) {
            super(ReplayServer.this.node, player, settings.rules(), settings.visible());
        }

        void receive(Inputs inputs) {
            if (!connected()) {
                return;
            }
            long first = inputs.firstInput();
            long last = first + inputs.inputCount() - 1;
            if (inputs.version() != ReplayModel.VERSION) {
                report.count(ReplayModel.INCOMPATIBLE_VERSION);
                return;
            }
            if (first < 1 || first > lastInput + settings.historyTicks() - inputs.inputCount() + 1) {
                report.count(ReplayModel.IMPOSSIBLE_SEQUENCE);
                return;
            }
            if (!valid(inputs)) {
                report.count(ReplayModel.INVALID_INPUT);
                return;
            }
            echo.heard(inputs.stamp(), node.now());
            if (!owedVerdicts.isEmpty()) {
                owedVerdicts.removeIf(ruling -> ruling.order().number() <= inputs.acknowledged());
            }
            if (lastInput + 1 < first) {
                skipTo(first);
            }
            while (lastInput < last) {
                Controls controls = inputs.controls()[(int) (lastInput + 1 - first)];
                apply(++lastInput, controls, inputs.orders());
            }
        }

        /** Looks at the packet's newest input, and at any others that are new here. */
        private boolean valid(Inputs inputs) {
            Controls[] controls = inputs.controls();
            for (int i = controls.length - 1; i >= 0; i--) {
                if (!controls[i].valid()) {
                    return false;
                }
                if (inputs.firstInput() + i <= lastInput + 1) {
                    break;
                }
            }
            return true;
        }

        void sendBad(long claimedTick) {
            Crowd players = node.world().snapshot().visibleTo(player, settings.visible());
            int bytes = Snapshot.HEADER_BYTES + settings.rules().snapshotBytes(players);
            node.send(
                    player,
                    new Snapshot(
                            ReplayModel.VERSION,
                            claimedTick,
                            lastInput,
                            players,
                            List.of(),
                            TimestampEcho.NONE,
                            bytes));
        }

        private void skipTo(long number) {
            while (lastInput + 1 < number) {
                report.missed(++lastInput, null, state);
            }
        }

        private void apply(long number, Controls controls, List<NumberedPress> orders) {
            if (!orders.isEmpty()) {
                run(number, orders);
            }
            simulation.step(state, controls, number);
            report.applied(number, state);
        }

        private void run(long number, List<NumberedPress> orders) {
            for (int i = 0; i < orders.size(); i++) {
                NumberedPress order = orders.get(i);
                if (order.number() == number) {
                    Verdict verdict = simulation.run(
                            history.rewind(order.press().command(), player),
                            order.press().target(),
                            state,
                            number);
                    report.judged(order.press(), verdict, number);
                    owedVerdicts.add(new PressVerdict(order, verdict));
                }
            }
        }

        @Override
        protected Message snapshot(Crowd players, int playersBytes) {
            int bytes = Snapshot.HEADER_BYTES + playersBytes + owedVerdicts.size() * PressVerdict.BYTES;
            List<PressVerdict> owed = owedVerdicts.isEmpty() ? List.of() : List.copyOf(owedVerdicts);
            return new Snapshot(ReplayModel.VERSION, tick, lastInput, players, owed, echo.take(node.now()), bytes);
        }
    }
}
