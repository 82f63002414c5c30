package dev.lagbench.netcode.replay;

import dev.lagbench.game.Command;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.netcode.view.ViewSettings;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The client numbers and keeps its inputs; on a snapshot that differs, it replays those not yet acknowledged. */
public final class ReplayModel implements NetcodeType {
    static final int VERSION = 1;

    static final Verdict INPUT_LOST = Verdict.refused("input_lost");
    static final Verdict HISTORY_FULL = Verdict.refused("history_full");
    static final Verdict DISCONNECTED = Verdict.refused("disconnected");

    static final Metric.Counter INVALID_INPUT =
            Metrics.PROTOCOL_ERRORS.part("invalid_input", "An input out of its range: its packet is dropped.");
    static final Metric.Counter IMPOSSIBLE_SEQUENCE = Metrics.PROTOCOL_ERRORS.part(
            "impossible_sequence", "An input that no client could have reached, or an ack of one never sent: dropped.");
    static final Metric.Counter TICK_JUMP = Metrics.PROTOCOL_ERRORS.part(
            "tick_jump", "A snapshot from further ahead than the time that has passed allows: dropped.");
    static final Metric.Counter HISTORY_EXHAUSTED = Metrics.PROTOCOL_ERRORS.part(
            "history_exhausted", "Times that the history filled up, so that the client had to wait.");
    static final Metric.Counter INCOMPATIBLE_VERSION =
            Metrics.PROTOCOL_ERRORS.part("incompatible_version", "A message of another protocol version: dropped.");

    @Override
    public String name() {
        return "replay";
    }

    @Override
    public String help() {
        return "Numbered inputs, applied as they arrive; the client replays what a snapshot has not acknowledged.";
    }

    @Override
    public Block settings(Rules rules) {
        return ReconciliationSettings.block(rules);
    }

    @Override
    public Set<ReportKind> reports() {
        return ReconciliationSettings.reports();
    }

    @Override
    public List<Metric> switchedOff(Values settings, List<Command> pressed) {
        return ViewSettings.switchedOff(settings, pressed);
    }

    @Override
    public boolean carriesEntities() {
        return true;
    }

    @Override
    public boolean makesBadMessages() {
        return true;
    }

    @Override
    public boolean commandsRideInInputs() {
        return true;
    }

    @Override
    public List<Verdict> refusals() {
        return List.of(INPUT_LOST, HISTORY_FULL, DISCONNECTED);
    }

    @Override
    public List<Metric> ownMetrics() {
        return List.of(
                Metrics.REPLAYED_TICKS,
                Metrics.PROTOCOL_ERRORS,
                INVALID_INPUT,
                IMPOSSIBLE_SEQUENCE,
                TICK_JUMP,
                HISTORY_EXHAUSTED,
                INCOMPATIBLE_VERSION);
    }

    @Override
    public List<Metric> unmeasured() {
        return List.of(Metrics.RAN_LATE, Cause.TIMEOUT.counter());
    }

    @Override
    public ServerNetcode create(Values values, Rules rules) {
        ReconciliationSettings settings = ReconciliationSettings.of(values, rules);
        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return new ReplayClient(node, settings);
            }

            @Override
            public Server server(ServerNode node) {
                return new ReplayServer(node, settings);
            }

            @Override
            public Optional<Tolerance> agreement() {
                return Optional.of(settings.tolerance());
            }
        };
    }
}
