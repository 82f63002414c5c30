package dev.lagbench.hunting;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Input;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The server of {@link Planted}. */
final class PlantedServer implements Server {
    private final Bug bug;
    private final ServerNode node;
    private final ReconciliationSettings settings;
    private final Input sprint;
    private final List<Seat> seats = new ArrayList<>();
    private long tick;

    /** An input in the buffer, with null controls where no packet brought it. */
    private record Waiting(long number, Controls controls, List<NumberedPress> orders) {}

    PlantedServer(Bug bug, ServerNode node, ReconciliationSettings settings, Input sprint) {
        this.bug = bug;
        this.node = node;
        this.settings = settings;
        this.sprint = sprint;
        IntStream.range(0, node.players()).forEach(player -> seats.add(new Seat(player)));
    }

    static void step(
            Simulation simulation,
            State state,
            long number,
            Controls controls,
            List<NumberedPress> orders,
            Consumer<PressVerdict> judged) {
        for (NumberedPress order : orders) {
            if (order.number() == number) {
                judged.accept(new PressVerdict(
                        order,
                        simulation.run(order.press().command(), order.press().target(), state, number)));
            }
        }
        simulation.step(state, controls, number);
    }

    @Override
    public void onMessage(int player, Message message) {
        seats.get(player).receive((Planted.Inputs) message);
    }

    @Override
    public void onTick() {
        seats.forEach(Seat::drain);
        node.stepWorld(++tick);
        seats.forEach(Seat::report);
    }

    @Override
    public void onSession(int player, boolean connected) {
        seats.get(player).connected = connected;
    }

    private final class Seat {
        private final int player;
        private final State state;
        private final State beforeWorldStep;
        private final Deque<Waiting> buffer = new ArrayDeque<>();
        private final List<PressVerdict> rulings = new ArrayList<>();
        private long received;
        private long applied;
        private long changes;
        private boolean sprinting;
        private boolean wasPressed;
        private boolean connected = true;

        Seat(int player) {
            this.player = player;
            this.state = node.world().state(player);
            this.beforeWorldStep = state.copy();
        }

        void receive(Planted.Inputs inputs) {
            long last = inputs.firstInput() + inputs.inputCount() - 1;
            if (bug == Bug.DUPLICATE_APPLIED_TWICE && last == received) {
                inputs.orders().stream()
                        .filter(order -> order.number() == last)
                        .forEach(order -> buffer.add(
                                new Waiting(last, inputs.controls().get(inputs.inputCount() - 1), List.of(order))));
            }
            while (received < last) {
                int index = (int) (++received - inputs.firstInput());
                Controls controls = index < 0 ? null : keys(inputs.controls().get(index), received == last);
                buffer.add(new Waiting(received, controls, inputs.orders()));
            }
        }

        private Controls keys(Controls controls, boolean newest) {
            boolean pressed = controls.held(sprint);
            sprinting = pressed || (sprinting && !(wasPressed && newest));
            wasPressed = pressed;
            return bug == Bug.KEY_STUCK_AFTER_LOST_RELEASE && sprinting ? controls.with(sprint, 1) : controls;
        }

        void drain() {
            ServerReport report = node.report(player);
            for (int most = bug == Bug.BUFFER_STAYS_LONG ? 1 : Integer.MAX_VALUE;
                    most > 0 && !buffer.isEmpty();
                    most--) {
                Waiting next = buffer.remove();
                applied = next.number();
                if (next.controls() == null) {
                    report.missed(applied, null, state);
                } else {
                    step(node.world().simulation(player), state, applied, next.controls(), next.orders(), ruling -> {
                        rulings.add(ruling);
                        report.judged(ruling.order().press(), ruling.verdict(), applied);
                    });
                    report.applied(applied, state);
                }
            }
            beforeWorldStep.copyFrom(state);
        }

        void report() {
            changes += settings.tolerance().agree(beforeWorldStep, state) ? 0 : 1;
            if (connected && tick % 3 == 0) {
                node.send(player, new Planted.Snapshot(tick / 3, applied, state.copy(), changes, List.copyOf(rulings)));
            }
        }
    }
}
