package dev.lagbench.observe;

import dev.lagbench.game.Command;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import dev.lagbench.node.ServerReport;
import org.jspecify.annotations.Nullable;

/** Takes the server's reports about one player. */
final class ServerObserver extends EndObserver implements ServerReport {
    private final CommandTrace commands;
    private final Divergences divergences;
    private final InputTrace inputs;
    private final Agreement agreement;
    private boolean connected = true;
    // The inputs that came during the latest disconnect.
    private long firstTurnedAway;
    private long lastTurnedAway = -1;

    /** Where the server stands in for inputs, those made before a disconnect end with their session. */
    private long lastOfOldSession = -1;

    ServerObserver(RunContext context, PlayerCounters counters, Traces traces) {
        super(context, counters, context.server());
        this.divergences = traces.divergences();
        this.commands = traces.commands();
        this.inputs = traces.inputs();
        this.agreement = traces.agreement();
    }

    @Override
    public void applied(long number, State after) {
        inputs.applied(number, hostTime.time());
        stepped(number, after);
    }

    @Override
    public void missed(long number, @Nullable Controls used, State after) {
        MissedInput input = inputs.missed(number, used);
        boolean turnedAway = number >= firstTurnedAway && number <= lastTurnedAway;
        if (!connected || turnedAway || (used != null && number <= lastOfOldSession)) {
            input.disown();
        }
        divergences.add(Divergence.missed(input, context.clock().now(), after));
        stepped(number, after);
    }

    private void stepped(long number, State after) {
        counters.listener.stepped(number, after);
        if (hostTime.time() >= context.playEnd()) {
            agreement.actual(number, after);
        }
    }

    @Override
    public void judged(Press press, Verdict verdict, long number) {
        TracedPress traced = (TracedPress) press;
        commands.judged(traced, verdict, number);
        counters.listener.judged(press, verdict, number, hostTime.time());
        if (commands.shots != null) {
            commands.shots.judged(traced, verdict);
        }
        if (verdict.accepted() && number != traced.number) {
            divergences.add(Divergence.command(traced, number));
        }
    }

    @Override
    public void ignored(Press press, TimeoutCause why) {
        TracedPress traced = (TracedPress) press;
        traced.ignoredFor = traced.ignoredFor == null ? why : traced.ignoredFor;
        counters.listener.ignored(press, why, hostTime.time());
        commands.ignored(traced);
    }

    @Override
    public void shot(Press press, Shot shot) {
        shot(press.command(), shot);
    }

    @Override
    public void shot(Command command, Shot shot) {
        if (commands.shots != null) {
            commands.shots.cast(shot);
        }
    }

    @Override
    public void changed(Cause cause, State before, State after) {
        counters.listener.changed(cause, hostTime.time());
        // A field that is never compared, such as a velocity, can still lead to a difference in one that is.
        divergences.add(Divergence.change(inputs.passed(), context.clock().now(), cause, after));
        if (!context.tolerance().identical(before, after)) {
            agreement.unsettle();
        }
    }

    @Override
    public void streamed(State after) {
        divergences.add(Divergence.streamed(inputs.passed(), context.clock().now(), after));
    }

    @Override
    public void requestArrived(long ticksLate) {
        counters.of(Metrics.COMMAND_LATENESS).addTicks((double) ticksLate);
    }

    @Override
    public void pressedLate(long number, State after) {
        divergences.add(Divergence.change(number, context.clock().now(), Cause.INPUT_LATE, after));
    }

    void setConnected(boolean isConnected) {
        connected = isConnected;
        lastOfOldSession = inputs.newestMade();
    }

    void receives(Message message) {
        if (!connected && message.inputCount() > 0) {
            if (lastTurnedAway <= inputs.passed()) {
                firstTurnedAway = message.firstInput();
            }
            lastTurnedAway = Math.max(lastTurnedAway, message.firstInput() + message.inputCount() - 1);
        }
    }

    @Override
    public void touched(long tick) {
        divergences.add(Divergence.contact(tick));
    }
}
