package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;
import org.jspecify.annotations.Nullable;

/** Stands in for the server of the child's netcode. */
final class ChildServer extends ChildEnd implements Server {
    private final ServerNode node;

    ChildServer(ChildRun match, ServerNode node) {
        super(match, node, ChildRun.SERVER);
        this.node = node;
    }

    @Override
    void describe(Keys start) {
        start.put("role", "server").put("states", states(node.world()::state, node.players()));
    }

    @Override
    public void onTick() {
        tell(tick());
    }

    @Override
    public void onMessage(int player, Message message) {
        deliver(player, message);
    }

    @Override
    public void onSession(int player, boolean connected) {
        tell(event("session").put("player", player).put("connected", connected));
    }

    @Override
    public void onEvent(int player, String name, boolean active) {
        tell(event("event").put("player", player).put("name", name).put("active", active));
    }

    @Override
    public boolean busy() {
        return holdsWork();
    }

    private int player(ChildAction act, String key) {
        return (int) act.whole(key, 0, node.players() - 1);
    }

    @Override
    void send(ChildAction act, Payload payload) {
        node.send(player(act, "to"), payload);
    }

    @Override
    ServerReport report(ChildAction act) {
        return node.report(player(act, "player"));
    }

    @Override
    Simulation simulation(ChildAction act) {
        return node.world().simulation(player(act, "player"));
    }

    @Override
    State place(ChildAction act, State state) {
        return placeIn(node.world(), player(act, "player"), state);
    }

    @Override
    @Nullable
    Object own(ChildAction act) {
        switch (act.name()) {
            case "see" -> restore(node.world(), act, node.players());
            case "step_world" -> {
                restore(node.world(), act, node.players());
                node.stepWorld(act.whole("tick"));
                return states(node.world()::state, node.players());
            }
            default -> report(match.declared().word(act.name()), act, report(act));
        }
        return null;
    }

    private void report(ReportKind word, ChildAction act, ServerReport report) {
        switch (word) {
            case APPLIED -> report.applied(act.whole("number"), match.state(act, "state"));
            case MISSED ->
                report.missed(
                        act.whole("number"),
                        act.has("used") ? match.controls(act, "used") : null,
                        match.state(act, "state"));
            case JUDGED -> report.judged(press(act), match.verdict(act), act.has("number") ? act.whole("number") : -1);
            case SHOT -> report.shot(press(act), match.shot(act, player(act, "player"), node.players()));
            case IGNORED -> report.ignored(press(act), act.choice("why", TimeoutCause.values()));
            case REQUEST_ARRIVED -> report.requestArrived(act.count("ticks_late"));
            case PRESSED_LATE -> report.pressedLate(act.whole("number"), match.state(act, "state"));
            default -> throw new BadReply("only a client reports that");
        }
    }

    private Press press(ChildAction act) {
        return match.pressOf(player(act, "player"), act, "press");
    }
}
