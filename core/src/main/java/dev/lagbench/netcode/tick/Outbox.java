package dev.lagbench.netcode.tick;

import dev.lagbench.game.Verdict;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Press;
import java.util.ArrayDeque;
import java.util.List;

/** A client's commands, from the press to the verdict. */
final class Outbox {
    private static final int MOST_PER_TICK = 4;
    private static final int MOST_UNANSWERED = 64;

    /** @param paced whether it kept to the rate limit when it was pressed */
    private record Waiting(Press press, boolean paced) {}

    private final ClientReport report;
    private final CommandRateLimit rateLimit;
    private final CommandRateLimit pace;
    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private final List<NumberedPress> sent;
    private long nextId;
    private long turns;

    /** Commands that have left are kept in {@code sent}, where the predictor finds them. */
    Outbox(ClientReport report, TickSettings settings, List<NumberedPress> sent) {
        this.report = report;
        this.rateLimit = new CommandRateLimit(settings);
        this.pace = new CommandRateLimit(settings);
        this.sent = sent;
    }

    void add(Press press) {
        if (waiting.size() + sent.size() >= MOST_UNANSWERED) {
            report.resolved(press, TickModel.TOO_MANY);
        } else {
            waiting.add(new Waiting(press, pace.charge(press, turns)));
        }
    }

    /** To call whenever a tick is due, whether or not the client can run it. */
    void turnPassed() {
        turns++;
    }

    boolean anyWaiting() {
        return !waiting.isEmpty();
    }

    /** Gives the next few commands their tick. */
    void release(long tick) {
        int released = 0;
        while (released < MOST_PER_TICK && !waiting.isEmpty()) {
            Press press = waiting.element().press();
            if (rateLimit.charge(press, tick)) {
                sent.add(new NumberedPress(nextId++, tick, press));
                report.buffer("unanswered commands", sent.size(), MOST_UNANSWERED);
                released++;
            } else if (waiting.element().paced()) {
                // It was bunched up with others while the client could run no tick, so it waits for credit.
                return;
            } else {
                report.resolved(press, TickModel.TOO_FAST);
            }
            waiting.remove();
        }
    }

    void refuseWaiting(Verdict verdict) {
        while (!waiting.isEmpty()) {
            report.resolved(waiting.remove().press(), verdict);
        }
    }

    void resolve(List<PressVerdict> owedVerdicts) {
        for (int i = 0; i < owedVerdicts.size(); i++) {
            PressVerdict ruling = owedVerdicts.get(i);
            if (sent.remove(ruling.order())) {
                report.resolved(ruling.order().press(), ruling.verdict());
            }
        }
    }

    List<NumberedPress> unanswered() {
        return sent.isEmpty() ? List.of() : List.copyOf(sent);
    }

    long firstOpenId() {
        return sent.isEmpty() ? nextId : sent.get(0).id();
    }
}
