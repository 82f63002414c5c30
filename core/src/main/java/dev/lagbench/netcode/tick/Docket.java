package dev.lagbench.netcode.tick;

import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.netcode.parts.Order;
import dev.lagbench.netcode.parts.Ruling;
import dev.lagbench.node.ServerReport;
import java.util.ArrayList;
import java.util.List;

/** One player's commands on the server, from their arrival until their verdicts are acknowledged. */
final class Docket {
    private static final int MOST_TICKS_AHEAD = 60;

    private final TickSettings settings;
    private final ServerReport report;
    private final Credit credit;
    private final List<Order> queued = new ArrayList<>();
    private final List<Ruling> rulings = new ArrayList<>();
    private long lastId = -1;

    Docket(TickSettings settings, ServerReport report) {
        this.settings = settings;
        this.report = report;
        this.credit = new Credit(settings);
    }

    /** Takes a packet's commands, where {@code next} is the tick that the server steps next. */
    void receive(TickInputs packet, long next) {
        if (!rulings.isEmpty()) {
            rulings.removeIf(ruling -> ruling.order().id() < packet.firstOpen());
        }
        List<Order> orders = packet.orders();
        for (int i = 0; i < orders.size(); i++) {
            if (orders.get(i).id() > lastId) {
                admit(orders.get(i), next);
            }
        }
    }

    private void admit(Order order, long next) {
        lastId = order.id();
        long late = Math.max(0, next - order.number());
        report.requestArrived(late);
        if (!credit.charge(order.press(), order.number())) {
            rule(order, TickModel.TOO_FAST, order.number());
        } else if (order.number() - next > MOST_TICKS_AHEAD) {
            rule(order, TickModel.MALFORMED, order.number());
        } else if (late > settings.limits().get(order.press().command().index()).lateTicks()) {
            rule(order, TickModel.LATE, next);
        } else {
            queued.add(order);
        }
    }

    /** Runs the commands that are due, late ones included. */
    void run(long tick, Simulation simulation, State state) {
        while (!queued.isEmpty() && queued.get(0).number() <= tick) {
            Order order = queued.remove(0);
            rule(order, simulation.run(order.press().command(), order.press().target(), state, tick), tick);
        }
    }

    void playerLeft() {
        queued.forEach(order -> rule(order, TickModel.PLAYER_LEFT, order.number()));
        queued.clear();
    }

    private void rule(Order order, Verdict verdict, long tick) {
        report.judged(order.press(), verdict, tick);
        rulings.add(new Ruling(order, verdict));
    }

    List<Ruling> unacknowledged() {
        return rulings.isEmpty() ? List.of() : List.copyOf(rulings);
    }
}
