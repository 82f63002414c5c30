package dev.lagbench.netcode.intent;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.netcode.parts.CommonSettings;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import java.util.List;

/** The client acts at once and owns its motion; the first of an ack or a timeout resolves each command. */
public final class IntentModel implements NetcodeType {
    static final String LOCK = "lock";

    static final Verdict UNGUARDED = Verdict.refused("unguarded");
    static final Verdict VALIDATOR_CRASHED = Verdict.refused("validator_crashed");
    static final Verdict SESSION_CHANGED = Verdict.refused("session_changed");
    static final Verdict HANDLER_THREW = Verdict.refused("handler_threw");

    @Override
    public String name() {
        return "intent";
    }

    @Override
    public String help() {
        return "Act now and wait for a verdict; a refusal or a timeout rolls the action back.";
    }

    @Override
    public Block settings(Rules rules) {
        return Block.of(CommonSettings.SNAPSHOT_RATE)
                .and(CommandChannel.KEYS)
                .and(List.of(CommonSettings.commands(rules, CommandChannel.KEYS)));
    }

    @Override
    public List<String> events() {
        return List.of(LOCK);
    }

    @Override
    public List<Metric> metrics(Rules rules) {
        List<Metric> metrics = CommonSettings.commandMetrics(
                rules, List.of(UNGUARDED, VALIDATOR_CRASHED, SESSION_CHANGED, HANDLER_THREW));
        metrics.addAll(List.of(Metrics.TIMED_OUT, Metrics.APPLIED_TWICE, Metrics.TIMEOUTS));
        for (TimeoutCause cause : TimeoutCause.values()) {
            metrics.add(cause.counter());
        }
        metrics.addAll(
                List.of(Metrics.ROLLBACKS, Metrics.FALSE_ROLLBACKS, Metrics.UNFAIR_ROLLBACKS, Metrics.CLOBBERED));
        metrics.addAll(CommonSettings.correctionMetrics(
                rules, List.of(Cause.COMMAND_REFUSED, Cause.TIMEOUT, Cause.SERVER_EVENT, Cause.OTHER_PLAYER)));
        metrics.addAll(List.of(Metrics.RTT, Metrics.CONFIRM_TIME, Metrics.ROLLBACK_DELAY, Metrics.CORRECTION_SIZE));
        return metrics;
    }

    @Override
    public ServerNetcode create(Values values, Rules rules) {
        List<CommandChannel> channels = CommonSettings.byCommand(rules, CommandChannel.KEYS, values).stream()
                .map(CommandChannel::of)
                .toList();
        double reportRate = values.get(CommonSettings.SNAPSHOT_RATE);
        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return new IntentClient(node, rules, channels, reportRate);
            }

            @Override
            public Server server(ServerNode node) {
                return new IntentServer(node, rules, channels, reportRate);
            }

            @Override
            public long patienceNanos() {
                return (channels.stream()
                                        .mapToInt(CommandChannel::retries)
                                        .max()
                                        .orElse(0)
                                + 1)
                        * CommandChannel.LONGEST_TIMEOUT;
            }
        };
    }
}
