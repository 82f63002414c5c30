package dev.lagbench.netcode.tick;

import dev.lagbench.game.Command;
import dev.lagbench.game.Controls;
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
import dev.lagbench.node.Style;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The client runs ahead, so that its input for a tick arrives before the server steps that tick. */
public final class TickModel implements NetcodeType {
    static final Verdict LATE = Verdict.refused("late");
    static final Verdict TOO_FAST = Verdict.refused("too_fast");
    static final Verdict TOO_MANY = Verdict.refused("too_many");

    static final Verdict PLAYER_LEFT = Verdict.refused("player_left");

    @Override
    public String name() {
        return "tick";
    }

    @Override
    public String help() {
        return "Both ends run the same tick: the client stays ahead, and runs ticks again when a snapshot differs.";
    }

    @Override
    public Block settings(Rules rules) {
        return TickSettings.block(rules);
    }

    @Override
    public Style style() {
        return Style.SHARED_TICKS;
    }

    @Override
    public Set<ReportKind> reports() {
        return ReconciliationSettings.reports(ReportKind.REQUEST_ARRIVED, ReportKind.PRESSED_LATE);
    }

    @Override
    public List<Verdict> refusals() {
        return List.of(LATE, TOO_FAST, TOO_MANY, Verdict.MALFORMED, PLAYER_LEFT);
    }

    @Override
    public List<Metric> ownMetrics() {
        return List.of(Metrics.REPLAYED_TICKS);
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
    public List<Metric> unmeasured() {
        return List.of(Cause.TIMEOUT.counter());
    }

    @Override
    public ServerNetcode create(Values values, Rules rules) {
        TickSettings settings = TickSettings.of(values, rules);
        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return new TickClient(node, settings, Controls.beforePlay(rules.inputs()));
            }

            @Override
            public Server server(ServerNode node) {
                return new TickServer(node, settings, Controls.beforePlay(rules.inputs()));
            }

            @Override
            public Optional<Tolerance> agreement() {
                return Optional.of(settings.common().tolerance());
            }
        };
    }
}
