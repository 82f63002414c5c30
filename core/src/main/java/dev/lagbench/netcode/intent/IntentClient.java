package dev.lagbench.netcode.intent;

import dev.lagbench.game.Command;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.game.View;
import dev.lagbench.measure.Cause;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.CommonSettings;
import dev.lagbench.netcode.view.Interpolator;
import dev.lagbench.netcode.view.ViewSettings;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies each press at once, and takes it back on a refusal or a timeout. */
final class IntentClient implements Client {
    private static final long PING_INTERVAL = 250 * Nanos.MILLI;
    private static final double PING_GAIN = 1.0 / 8;
    private static final int LAST_SEQUENCE = 65_535;

    /** One press, with the state around its effect. */
    private static final class Prediction {
        final Press press;
        final long order;
        final int key;
        final int retriesLeft;
        final State before;
        final State after;
        boolean resolved;

        Prediction(Press press, long order, int key, int retriesLeft, State before, State after) {
            this.press = press;
            this.order = order;
            this.key = key;
            this.retriesLeft = retriesLeft;
            this.before = before;
            this.after = after;
        }
    }

    private final ClientNode node;
    private final ClientReport report;
    private final Rules rules;
    private final List<CommandChannel> channels;
    private final Interpolator others;
    private final Cadence poses;
    private final int poseBytes;
    private final State state;
    private final int[] sequences;
    private final Map<Integer, Prediction> pending = new HashMap<>();
    /** Those whose motion a rollback of an older one would wipe out, oldest first. */
    private final ArrayDeque<Prediction> standing = new ArrayDeque<>();

    private final List<Message> outbox = new ArrayList<>();
    private final List<Controls> sincePose = new ArrayList<>();
    private double roundTripNanos = -1;
    private long newestPing = Long.MIN_VALUE;
    private long tick;
    private long presses;
    private long serverTick;
    private long lastEvent;

    IntentClient(ClientNode node, Rules rules, List<CommandChannel> channels, Values settings) {
        this.others = new Interpolator(node, ViewSettings.of(settings, rules));
        this.node = node;
        this.report = node.report();
        this.rules = rules;
        this.channels = channels;
        this.poses = new Cadence(settings.get(CommonSettings.SNAPSHOT_RATE), rules.tickRate());
        this.poseBytes = 8 + rules.stateBytes() + rules.inputBytes();
        this.state = node.firstState();
        this.sequences = new int[channels.size()];

        node.after((long) (node.chance("ping").nextDouble() * PING_INTERVAL), this::ping);
    }

    private void ping() {
        node.send(new Messages.Ping(node.now()));
        node.after(PING_INTERVAL, this::ping);
    }

    @Override
    public void onPress(Press press) {
        fire(press, channels.get(press.command().index()).retries());
    }

    private void fire(Press press, int retriesLeft) {
        Command command = press.command();
        CommandChannel channel = channels.get(command.index());
        State before = state.copy();
        boolean allowed =
                node.simulation().check(command, press.target(), state, tick).accepted();
        node.simulation().apply(command, press.target(), state, tick);
        report.predicted(press, -1, allowed, true);
        int sequence = sequences[command.index()] % LAST_SEQUENCE + 1;
        sequences[command.index()] = sequence;
        Prediction prediction =
                new Prediction(press, presses++, key(command, sequence), retriesLeft, before, state.copy());
        pending.put(prediction.key, prediction);
        standing.add(prediction);
        node.after(channel.timeoutNanos(Math.max(0, roundTripNanos)), () -> timeOut(prediction));
        Messages.Request request = new Messages.Request(sequence, press, tick);
        if (channel.immediate()) {
            node.send(request);
        } else {
            outbox.add(request);
        }
    }

    private static int key(Command command, int sequence) {
        return command.index() * (LAST_SEQUENCE + 1) + sequence;
    }

    @Override
    public void onTick() {
        Controls controls = node.readControls();
        node.simulation().step(state, controls, tick++);
        sincePose.add(controls);
        if (poses.due()) {
            outbox.add(pose(controls));
        }
        if (!outbox.isEmpty()) {
            node.send(Messages.Batch.of(outbox));
        }
    }

    private Messages.Pose pose(Controls controls) {
        List<Controls> ticks = buttonsChanged() ? List.copyOf(sincePose) : List.of();
        sincePose.clear();
        int bytes = poseBytes;
        for (Controls each : ticks) {
            bytes += rules.inputBytes() + each.changeBytes();
        }
        return new Messages.Pose(tick, state.copy(), controls.withoutEdges(), ticks, lastEvent, bytes);
    }

    private boolean buttonsChanged() {
        for (Controls each : sincePose) {
            if (each.hasEdges() || !each.changes().isEmpty() || !each.sameInputs(sincePose.get(0))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void onMessage(Message message) {
        if (message instanceof Messages.Batch batch) {
            batch.messages().forEach(this::onMessage);
        } else if (message instanceof Messages.Update update) {
            receive(update);
        } else if (message instanceof Messages.Ack ack) {
            receive(ack);
        } else if (message instanceof Messages.Ping ping && ping.stamp() > newestPing) {
            newestPing = ping.stamp();
            long sample = node.now() - ping.stamp();
            report.roundTrip(sample);
            roundTripNanos += roundTripNanos < 0 ? sample - roundTripNanos : (sample - roundTripNanos) * PING_GAIN;
        }
    }

    private void receive(Messages.Update update) {
        if (update.tick() > serverTick) {
            serverTick = update.tick();
            node.simulation().see(update.players());
            others.add(update.tick(), update.players());
        }
        for (Messages.Notice notice : update.notices()) {
            if (notice.id() > lastEvent) {
                lastEvent = notice.id();
                State before = state.copy();
                notice.change().apply(state);
                reportCorrection(notice.cause(), before);
            }
        }
    }

    private void receive(Messages.Ack ack) {
        Prediction prediction = pending.get(key(ack.press().command(), ack.sequence()));
        if (prediction == null) {
            return;
        }
        report.resolved(prediction.press, ack.verdict());
        if (!ack.verdict().accepted()) {
            rollBack(prediction, Cause.COMMAND_REFUSED);
        }
        close(prediction);
    }

    private void timeOut(Prediction prediction) {
        if (prediction.resolved) {
            return;
        }
        report.timedOut(prediction.press);
        rollBack(prediction, Cause.TIMEOUT);
        close(prediction);
        if (prediction.retriesLeft > 0) {
            fire(node.pressAgain(prediction.press), prediction.retriesLeft - 1);
        }
    }

    private void rollBack(Prediction prediction, Cause cause) {
        State shown = state.copy();
        for (Field field : rules.fields()) {
            if (!rules.comparable(field, prediction.before, state)) {
                continue;
            }
            if (field.motion()) {
                state.copyFrom(prediction.before, field);
            } else {
                state.refund(field, prediction.before, prediction.after);
            }
        }
        while (!standing.isEmpty() && standing.getLast().order > prediction.order) {
            Prediction newer = standing.removeLast();
            if (movedThePlayer(newer)) {
                report.wiped(prediction.press, newer.press);
            }
        }
        reportCorrection(cause, shown);
    }

    private void reportCorrection(Cause cause, State before) {
        report.corrected(new Correction(0, before, state, rules.distance(before, state), -1, false, cause, n -> null));
    }

    private boolean movedThePlayer(Prediction prediction) {
        return rules.fields().stream()
                .anyMatch(field -> field.motion() && field.distance(prediction.before, prediction.after) != 0);
    }

    private void close(Prediction prediction) {
        prediction.resolved = true;
        pending.remove(prediction.key, prediction);
        while (!standing.isEmpty() && standing.getFirst().resolved) {
            standing.removeFirst();
        }
    }

    /** The client plays on regardless: all that it notices of a lost session is the silence. */
    @Override
    public void onSession(boolean connected) {}

    @Override
    public boolean busy() {
        return !outbox.isEmpty();
    }

    @Override
    public @Nullable View view() {
        return others.view();
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public long nextCommandTick() {
        return tick;
    }
}
