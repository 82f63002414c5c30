package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Json;
import dev.lagbench.game.Authority;
import dev.lagbench.game.Change;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import dev.lagbench.node.Message;
import dev.lagbench.node.Peer;
import dev.lagbench.node.PeerNode;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.ReportKind;
import org.jspecify.annotations.Nullable;

/** Stands in for one peer of the child's netcode. */
final class ChildPeer extends ChildPlayer implements Peer {
    private final PeerNode node;
    private final PeerReport report;
    private long newestMade = -1;

    ChildPeer(ChildRun match, PeerNode node) {
        super(match, node, node.report(), node.world().state(node.player()).copy());
        this.node = node;
        this.report = node.report();
    }

    @Override
    void describe(Keys start) {
        start.put("role", "peer").put("states", states(node.world()::state, node.players()));
    }

    @Override
    public void onMessage(int from, Message message) {
        deliver(from, message);
    }

    @Override
    public void onGameEvent(Change change) {
        tell(event("game_event").put("event", match.changes().add(change)));
    }

    @Override
    void send(ChildAction act, Payload payload) {
        node.send(other(act, "to"), payload);
    }

    private int player(ChildAction act, String key) {
        return (int) act.whole(key, 0, node.players() - 1);
    }

    private int other(ChildAction act, String key) {
        if (player(act, key) == node.player()) {
            throw new BadReply("'" + key + "' has to be another peer");
        }
        return player(act, key);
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
        return switch (act.name()) {
            case "see" -> {
                restore(node.world(), act, node.players());
                yield null;
            }
            case "step_world" -> stepWorld(act);
            default -> super.own(act);
        };
    }

    private Object stepWorld(ChildAction act) {
        Authority world = node.world();
        restore(world, act, node.players());
        for (Json event : act.list("events")) {
            world.queue(
                    player(new ChildAction(event), "player"),
                    match.changes().get(event.get("event")),
                    Cause.SERVER_EVENT);
        }
        world.step(act.whole("tick"), act.flag("playing"));
        return states(world::state, node.players());
    }

    @Override
    void report(ReportKind word, ChildAction act) {
        switch (word) {
            case MADE_INPUT -> {
                newestMade = act.whole("number", newestMade + 1, newestMade + ChildRun.LONGEST_JUMP);
                report.madeInput(newestMade);
            }
            // What a player sees taken back counts as a rewind, so no single command counts as shown.
            case PREDICTED -> report.predicted(ownPress(act, "press"), act.whole("number"), act.flag("allowed"), false);
            case RAN_FRAME -> report.ranFrame(act.whole("frame"));
            case STALLED -> report.stalled();
            case LATE_INPUT -> report.lateInput(other(act, "from"), act.whole("frame"));
            case MISPREDICTED -> {
                match.requireMessage();
                report.mispredicted(other(act, "from"), act.whole("frame"), act.flag("carries_event", false));
            }
            case REWOUND -> report.rewound(act.count("frames"), match.state(act, "before"), match.state(act, "after"));
            case CONFIRMED_FRAME -> report.confirmedFrame(act.whole("frame"), act.signed("checksum"));
            default -> throw new BadReply("a peer does not report that");
        }
    }
}
