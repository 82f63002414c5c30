package dev.lagbench.netcode.intent;

import dev.lagbench.game.Command;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.netcode.parts.CommonSettings;
import dev.lagbench.netcode.view.ViewSettings;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.Style;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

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
        return Block.of(CommonSettings.SNAPSHOT_RATE, CommonSettings.VISIBLE, MovementMonitor.SETTING)
                .and(ViewSettings.KEYS)
                .and(CommandChannel.KEYS)
                .and(List.of(CommonSettings.commands(rules, CommandChannel.KEYS)));
    }

    @Override
    public List<String> events() {
        return List.of(LOCK);
    }

    @Override
    public Style style() {
        return Style.REQUESTS;
    }

    @Override
    public Set<ReportKind> reports() {
        return EnumSet.of(
                ReportKind.ROUND_TRIP,
                ReportKind.PREDICTED,
                ReportKind.TIMED_OUT,
                ReportKind.WIPED,
                ReportKind.CORRECTED,
                ReportKind.VIEWED,
                ReportKind.SHOT,
                ReportKind.JUDGED,
                ReportKind.IGNORED);
    }

    @Override
    public List<Verdict> refusals() {
        return List.of(UNGUARDED, VALIDATOR_CRASHED, SESSION_CHANGED, HANDLER_THREW);
    }

    /** It numbers nothing, runs nothing again and smooths nothing, and corrects only on what it is told. */
    @Override
    public List<Metric> unmeasured() {
        List<Metric> unmeasured = new ArrayList<>(List.of(Metrics.RAN_LATE, Metrics.SNAPS, Metrics.REPLAY_DEPTH));
        EnumSet.complementOf(EnumSet.of(
                        Cause.COMMAND_REFUSED,
                        Cause.TIMEOUT,
                        Cause.SERVER_EVENT,
                        Cause.OTHER_PLAYER,
                        Cause.CONTROL_CHANGED))
                .forEach(cause -> unmeasured.add(cause.counter()));
        return unmeasured;
    }

    @Override
    public List<Metric> ownMetrics() {
        return List.of(Cause.MOVEMENT_MONITOR.counter());
    }

    @Override
    public List<Metric> switchedOff(Values settings, List<Command> pressed) {
        List<Metric> off = new ArrayList<>(ViewSettings.switchedOff(settings, pressed));
        off.addAll(MovementMonitor.on(settings) ? List.of() : ownMetrics());
        return off;
    }

    @Override
    public boolean carriesEntities() {
        return true;
    }

    @Override
    public ServerNetcode create(Values values, Rules rules) {
        List<CommandChannel> channels = CommonSettings.byCommand(rules, CommandChannel.KEYS, values).stream()
                .map(CommandChannel::of)
                .toList();

        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return new IntentClient(node, rules, channels, values);
            }

            @Override
            public Server server(ServerNode node) {
                return new IntentServer(node, rules, channels, values);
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
