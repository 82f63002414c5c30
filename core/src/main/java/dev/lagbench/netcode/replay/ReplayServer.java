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
    private final Cadence snapshots;
    private final Session[] sessions;
    private long tick;

    ReplayServer(ServerNode node, ReconciliationSettings settings) {
        this.node = node;
        this.settings = settings;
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
        node.stepWorld(++tick);
        if (snapshots.due()) {
            Crowd players = node.world().snapshot();
            for (Session session : sessions) {
                session.sendSnapshot(players);
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        sessions[player].setConnected(connected);
    }

    /** One player's place in their stream of inputs. */
    private final class Session extends PlayerSession {
        private final TimestampEcho echo = new TimestampEcho();
        private final List<PressVerdict> owedVerdicts = new ArrayList<>();
        private long lastInput;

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
            echo.heard(inputs.stamp(), node.now());
            if (!owedVerdicts.isEmpty()) {
                owedVerdicts.removeIf(ruling -> ruling.order().number() <= inputs.acknowledged());
            }
            if (lastInput + 1 < first) {
                skipTo(first);
            }
            while (lastInput < last) {
                Controls controls = inputs.controls()[(int) (lastInput + 1 - first)];
                if (!controls.valid()) {
                    report.count(ReplayModel.INVALID_INPUT);
                    return;
                }
                apply(++lastInput, controls, inputs.orders());
            }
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
                            order.press().command(), order.press().target(), state, number);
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
