package dev.lagbench.netcode.replay;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.Echo;
import dev.lagbench.netcode.parts.Order;
import dev.lagbench.netcode.parts.Reconciling;
import dev.lagbench.netcode.parts.Ruling;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Applies unseen inputs in order as they arrive, one step each, and skips those that no packet brought. */
final class ReplayServer implements Server {
    private final ServerNode node;
    private final Reconciling settings;
    private final Cadence snapshots;
    private final Seat[] seats;
    private long tick;

    ReplayServer(ServerNode node, Reconciling settings) {
        this.node = node;
        this.settings = settings;
        this.snapshots = new Cadence(settings.snapshotRate(), settings.tickRate());
        this.seats = IntStream.range(0, node.players()).mapToObj(Seat::new).toArray(Seat[]::new);
    }

    @Override
    public void onMessage(int player, Message message) {
        seats[player].receive((Inputs) message);
    }

    @Override
    public void onTick() {
        node.stepWorld(++tick);
        if (snapshots.due()) {
            Crowd players = node.world().snapshot();
            for (Seat seat : seats) {
                seat.sendSnapshot(players);
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        seats[player].connected = connected;
    }

    /** What the server keeps for one player. */
    private final class Seat {
        private final int player;
        private final State state;
        private final Simulation simulation;
        private final ServerReport report;
        private final Echo echo = new Echo();
        private final List<Ruling> rulings = new ArrayList<>();
        private long lastInput;
        private boolean connected = true;

        Seat(int player) {
            this.player = player;
            this.state = node.world().state(player);
            this.simulation = node.world().simulation(player);
            this.report = node.report(player);
        }

        void receive(Inputs inputs) {
            if (!connected) {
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
            if (!rulings.isEmpty()) {
                rulings.removeIf(ruling -> ruling.order().number() <= inputs.acknowledged());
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

        private void apply(long number, Controls controls, List<Order> orders) {
            if (!orders.isEmpty()) {
                run(number, orders);
            }
            simulation.step(state, controls, number);
            report.applied(number, state);
        }

        private void run(long number, List<Order> orders) {
            for (int i = 0; i < orders.size(); i++) {
                Order order = orders.get(i);
                if (order.number() == number) {
                    Verdict verdict = simulation.run(
                            order.press().command(), order.press().target(), state, number);
                    report.judged(order.press(), verdict, number);
                    rulings.add(new Ruling(order, verdict));
                }
            }
        }

        void sendSnapshot(Crowd all) {
            if (connected) {
                Crowd players = all.visibleTo(player, settings.visible());
                int bytes =
                        Snapshot.HEADER_BYTES + settings.rules().snapshotBytes(players) + rulings.size() * Ruling.BYTES;
                List<Ruling> owed = rulings.isEmpty() ? List.of() : List.copyOf(rulings);
                node.send(
                        player,
                        new Snapshot(
                                ReplayModel.VERSION, tick, lastInput, players, owed, echo.take(node.now()), bytes));
            }
        }
    }
}
