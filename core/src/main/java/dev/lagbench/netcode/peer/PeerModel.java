package dev.lagbench.netcode.peer;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.ReportKind;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Flag;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Peers exchange inputs; each predicts that the others repeat their last, and rewinds the whole world when wrong. */
public final class PeerModel implements NetcodeType {
    static final Verdict DISCONNECTED = Verdict.refused("disconnected");

    private static final Setting<Double> INPUT_DELAY = Setting.of(
            "input_delay",
            Amount.of(Dimension.TICKS, 0, 60).wholeOnly(),
            0.0,
            "How long a player's own input waits before it runs.");
    private static final Setting<Double> OWN_INPUT_DELAY = Setting.optional(
            INPUT_DELAY.name(),
            INPUT_DELAY.type(),
            "The input delay of this group's peers, in place of the scenario's.");
    private static final Setting<Double> MAX_PREDICTION = Setting.of(
            "max_prediction",
            Amount.of(Dimension.TICKS, 0, 120).wholeOnly(),
            8.0,
            "How far a peer runs past the newest input of another before it waits.");
    private static final Setting<Boolean> TIME_SYNC = Setting.of(
            "time_sync", Flag.TYPE, true, "Whether a peer that stays 3 or more frames ahead waits for the others.");
    private static final Setting<Double> DISCONNECT_AFTER = Setting.of(
            "disconnect_after",
            Amount.time(Nanos.MILLI, Nanos.HOUR).off(Amount.UNLIMITED),
            2e9,
            "The silence after which a peer is given up: presses are refused until it is heard again.");

    /** The model's settings, and the sizes and tolerances that it needs of the game. */
    record Settings(
            IntUnaryOperator inputDelay,
            int longestDelay,
            int maxPrediction,
            boolean timeSync,
            long disconnectAfter,
            Rules rules) {
        /** A power of two that holds every input that can be unacknowledged, or ahead of the frame being run. */
        int ringLength() {
            return Integer.highestOneBit(2 * (longestDelay + maxPrediction) + 8) * 2;
        }
    }

    @Override
    public String name() {
        return "peer";
    }

    @Override
    public String help() {
        return "Rollback between two to four equals: predict the others' inputs, and rewind when wrong.";
    }

    @Override
    public boolean carriesEntities() {
        return true;
    }

    @Override
    public boolean serverless() {
        return true;
    }

    @Override
    public Block settings(Rules rules) {
        return Block.of(INPUT_DELAY, MAX_PREDICTION, TIME_SYNC, DISCONNECT_AFTER);
    }

    @Override
    public Set<ReportKind> reports() {
        return EnumSet.copyOf(ReportKind.known(true));
    }

    @Override
    public List<Verdict> refusals() {
        return List.of(DISCONNECTED);
    }

    @Override
    public List<Metric> ownMetrics() {
        return List.of(Metrics.DESYNCS, Metrics.DISCONNECTS);
    }

    @Override
    public Block groupSettings() {
        return Block.of(OWN_INPUT_DELAY);
    }

    @Override
    public PeerNetcode create(Values values, Rules rules) {
        return create(values, player -> values.count(INPUT_DELAY), values.count(INPUT_DELAY), rules);
    }

    @Override
    public PeerNetcode create(Values values, List<Values> ofPlayers, Rules rules) {
        int[] delays = ofPlayers.stream()
                .mapToInt(own -> (own.has(OWN_INPUT_DELAY) ? own : values).count(INPUT_DELAY))
                .toArray();
        return create(
                values, player -> delays[player], IntStream.of(delays).max().orElse(0), rules);
    }

    private static PeerNetcode create(Values values, IntUnaryOperator inputDelay, int longestDelay, Rules rules) {
        Settings settings = new Settings(
                inputDelay,
                longestDelay,
                values.count(MAX_PREDICTION),
                values.get(TIME_SYNC),
                values.nanos(DISCONNECT_AFTER),
                rules);
        return node -> new RollbackPeer(node, settings);
    }
}
