package dev.lagbench.netcode.parts;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.node.Message;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;

/** What a server keeps for one player under any model. */
public abstract class PlayerSession {
    protected final ServerNode node;
    protected final int player;
    protected final State state;
    protected final Simulation simulation;
    protected final ServerReport report;
    private final Rules rules;
    private final int visible;
    private boolean connected = true;

    /** A snapshot carries at most {@code visible} other players. */
    protected PlayerSession(ServerNode node, int player, Rules rules, int visible) {
        this.node = node;
        this.player = player;
        this.state = node.world().state(player);
        this.simulation = node.world().simulation(player);
        this.report = node.report(player);
        this.rules = rules;
        this.visible = visible;
    }

    /** The model's own message, with these players in it. They take so many bytes. */
    protected abstract Message snapshot(Crowd players, int playersBytes);

    public final void sendSnapshot(Crowd all) {
        if (connected) {
            node.send(player, snapshotOf(all));
        }
    }

    public final Message snapshotOf(Crowd all) {
        Crowd players = all.visibleTo(player, visible);
        return snapshot(players, rules.snapshotBytes(players));
    }

    public final boolean connected() {
        return connected;
    }

    public void setConnected(boolean isConnected) {
        connected = isConnected;
    }
}
