package dev.lagbench.netcode.view;

import dev.lagbench.game.Command;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.View;
import dev.lagbench.node.ServerNode;

/** A server's history of the snapshots that it sent, from which it judges a command as its player saw the others. */
public final class LagCompensation {
    private final ServerNode node;
    private final ViewSettings settings;
    private final SnapshotHistory history = new SnapshotHistory();
    private long tick;
    private long steppedAt;

    public LagCompensation(ServerNode node, ViewSettings settings) {
        this.node = node;
        this.settings = settings;
    }

    /** Runs the world step, and notes when. */
    public void stepWorld(long number) {
        node.stepWorld(number);
        if (settings.rewind() > 0) {
            tick = number;
            steppedAt = node.now();
        }
    }

    /** The players after the latest world step, to send. */
    public Crowd snapshot() {
        Crowd players = node.world().snapshot();
        if (settings.rewind() > 0 && (history.isEmpty() || history.newest() < tick)) {
            history.add(tick, players);
            history.forgetBefore((double) tick - settings.rewind());
        }
        return players;
    }

    /** The moment that the command claims is believed only between the limit and the present. */
    public Command rewind(Command command, int player) {
        if (history.isEmpty() || Double.isNaN(command.moment())) {
            return command;
        }
        double now = (double) tick + Math.min(1, settings.ticks(node.now() - steppedAt));
        double moment = Math.min((double) tick, Math.max(now - settings.rewind(), command.moment()));
        View past = moment <= (double) history.newest() ? history.at(moment, false) : sinceTheNewest(moment, player);
        Crowd visible = past.from().visibleTo(player, settings.visible());
        return command.rewoundTo(new View(past.tick(), visible, past.to(), past.share(), false));
    }

    private View sinceTheNewest(double moment, int player) {
        double newest = (double) history.newest();
        Crowd present = node.world().simulation(player).players();
        return new View(
                moment, history.at(newest, false).from(), present, (moment - newest) / ((double) tick - newest), false);
    }
}
