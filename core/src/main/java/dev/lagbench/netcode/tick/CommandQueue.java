package dev.lagbench.netcode.tick;

import dev.lagbench.game.Command;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.view.LagCompensation;
import dev.lagbench.node.ServerReport;
import java.util.ArrayList;
import java.util.List;

/** One player's commands on the server, from their arrival until their verdicts are acknowledged. */
final class CommandQueue {
    private static final int MOST_TICKS_AHEAD = 60;

    private final TickSettings settings;
    private final ServerReport report;
    private final CommandRateLimit rateLimit;
    private final List<NumberedPress> queued = new ArrayList<>();
    private final List<PressVerdict> owedVerdicts = new ArrayList<>();
    private long lastId = -1;

    CommandQueue(TickSettings settings, ServerReport report) {
        this.settings = settings;
        this.report = report;
        this.rateLimit = new CommandRateLimit(settings);
    }

    /** Takes a packet's commands, where {@code next} is the tick that the server steps next. */
    void receive(TickInputs packet, long next) {
        if (!owedVerdicts.isEmpty()) {
            owedVerdicts.removeIf(ruling -> ruling.order().id() < packet.firstOpen());
        }
        List<NumberedPress> orders = packet.orders();
        for (int i = 0; i < orders.size(); i++) {
            if (orders.get(i).id() > lastId) {
                admit(orders.get(i), next);
            }
        }
    }

    private void admit(NumberedPress order, long next) {
        lastId = order.id();
        long late = Math.max(0, next - order.number());
        report.requestArrived(late);
        if (!rateLimit.charge(order.press(), order.number())) {
            rule(order, TickModel.TOO_FAST, order.number());
        } else if (order.number() - next > MOST_TICKS_AHEAD) {
            rule(order, Verdict.MALFORMED, order.number());
        } else if (late > settings.limits().get(order.press().command().index()).lateTicks()) {
            rule(order, TickModel.LATE, next);
        } else {
            queued.add(order);
        }
    }

    /** Runs the commands that are due, late ones included. */
    void run(long tick, Simulation simulation, State state, LagCompensation history) {
        while (!queued.isEmpty() && queued.get(0).number() <= tick) {
            NumberedPress order = queued.remove(0);
            Command command = history.rewind(order.press().command().pressedFor(order.number()), simulation.player());
            rule(order, simulation.run(command, order.press().target(), state, tick), tick);
        }
    }

    void playerLeft() {
        queued.forEach(order -> rule(order, TickModel.PLAYER_LEFT, order.number()));
        queued.clear();
    }

    private void rule(NumberedPress order, Verdict verdict, long tick) {
        report.judged(order.press(), verdict, tick);
        owedVerdicts.add(new PressVerdict(order, verdict));
    }

    List<PressVerdict> unacknowledged() {
        return owedVerdicts.isEmpty() ? List.of() : List.copyOf(owedVerdicts);
    }
}
