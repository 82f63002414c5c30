package dev.lagbench.netcode.intent;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Command;
import dev.lagbench.game.Field;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.netcode.parts.TokenBucket;
import dev.lagbench.netcode.view.LagCompensation;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The chain of checks that one player's requests pass on the server, in order. */
final class RequestPipeline {
    private final ServerNode node;
    private final int player;
    private final List<CommandChannel> channels;
    private final LongSupplier tick;
    private final List<TokenBucket> buckets;
    private final Chance crashes;
    private final Chance throwing;
    private final LagCompensation history;
    private final List<Message> outbox;
    private final DoubleConsumer teleported;
    private boolean connected = true;
    private boolean locked;
    private int session;
    private int validating;

    /** Acks wait in {@code outbox} for the heartbeat. {@code teleported} hears how far each command moves the player at once. */
    RequestPipeline(
            ServerNode node,
            int player,
            List<CommandChannel> channels,
            LongSupplier tick,
            LagCompensation history,
            List<Message> outbox,
            DoubleConsumer teleported) {
        this.history = history;
        this.outbox = outbox;
        this.teleported = teleported;
        this.node = node;
        this.player = player;
        this.channels = channels;
        this.tick = tick;
        this.buckets = channels.stream()
                .map(channel -> new TokenBucket(channel.rateLimit(), channel.burst()))
                .toList();
        this.crashes = node.chance("validator_crashes", player);
        this.throwing = node.chance("handler_throws", player);
    }

    void receive(Messages.Request request) {
        int index = request.press().command().index();
        CommandChannel channel = channels.get(index);
        TimeoutCause silence = silence(buckets.get(index));
        if (silence != null) {
            node.report(player).ignored(request.press(), silence);
        } else if (channel.guard() == CommandChannel.Guard.NONE) {
            answer(request, channel, IntentModel.UNGUARDED);
        } else if (channel.guard() == CommandChannel.Guard.OPEN || channel.validationNanos() == 0) {
            answer(request, channel, judge(request, channel, session));
        } else {
            int sessionOnArrival = session;
            validating++;
            node.after(channel.validationNanos(), () -> {
                validating--;
                answer(request, channel, judge(request, channel, sessionOnArrival));
            });
        }
    }

    private @Nullable TimeoutCause silence(TokenBucket bucket) {
        if (!connected) {
            return TimeoutCause.NO_SESSION;
        }
        if (locked) {
            return TimeoutCause.LOCKED;
        }
        return bucket.take((double) node.now() / Nanos.SECOND) ? null : TimeoutCause.RATE_LIMITED;
    }

    /** Validators decide when they have finished yielding, so that nothing comes between a check and its effect. */
    private Verdict judge(Messages.Request request, CommandChannel channel, int sessionOnArrival) {
        Press press = request.press();
        Command command = history.rewind(press.command().pressedFor(request.tick()), player);
        Simulation simulation = node.world().simulation(player);
        State state = node.world().state(player);
        if (channel.guard() == CommandChannel.Guard.VALIDATOR) {
            Verdict verdict = crashes.nextDouble() < channel.validatorCrashes()
                    ? IntentModel.VALIDATOR_CRASHED
                    : simulation.check(command, press.target(), state, tick.getAsLong());
            if (!verdict.accepted()) {
                return verdict;
            }
        }
        if (session != sessionOnArrival || locked) {
            return IntentModel.SESSION_CHANGED;
        }
        if (throwing.nextDouble() < channel.handlerThrows()) {
            return IntentModel.HANDLER_THREW;
        }
        State before = state.copy();
        Verdict verdict = simulation.apply(command, press.target(), state, tick.getAsLong());
        teleported.accept(Field.POSITION.distance(before, state));
        return verdict;
    }

    private void answer(Messages.Request request, CommandChannel channel, Verdict verdict) {
        node.report(player).judged(request.press(), verdict, -1);
        Messages.Ack ack = new Messages.Ack(request.sequence(), request.press(), verdict);
        if (channel.immediate()) {
            node.send(player, ack);
        } else {
            outbox.add(ack);
        }
    }

    boolean validating() {
        return validating > 0;
    }

    void setConnected(boolean isConnected) {
        connected = isConnected;
        session++;
    }

    void setLocked(boolean isLocked) {
        locked = isLocked;
    }
}
