package dev.lagbench.netcode.view;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.View;
import java.util.ArrayList;
import java.util.List;

/** Some snapshots in order, and the players at any moment among them. */
final class SnapshotHistory {
    /** A client that cannot draw, as while it is frozen, keeps no more than this. */
    private static final int MOST = 8192;

    private record Kept(long tick, Crowd players) {}

    private final List<Kept> kept = new ArrayList<>();

    boolean isEmpty() {
        return kept.isEmpty();
    }

    long newest() {
        return kept.get(kept.size() - 1).tick;
    }

    void add(long tick, Crowd players) {
        if (kept.size() == MOST) {
            kept.subList(0, MOST / 2).clear();
        }
        kept.add(new Kept(tick, players));
    }

    /** Forgets all that no moment from this one on can need. */
    void forgetBefore(double moment) {
        int needless = 0;
        while (needless + 2 < kept.size() && kept.get(needless + 1).tick <= moment) {
            needless++;
        }
        if (needless > 0) {
            kept.subList(0, needless).clear();
        }
    }

    /** Past the newest snapshot, players carry on as they went between the last two. */
    View at(double moment, boolean starved) {
        int later = kept.size() - 1;
        while (later > 0 && kept.get(later - 1).tick > moment) {
            later--;
        }
        Kept to = kept.get(later);
        if (later == 0 || moment == (double) to.tick) {
            return View.of((double) to.tick, to.players, starved);
        }
        Kept from = kept.get(later - 1);
        return new View(
                moment,
                from.players,
                to.players,
                (moment - (double) from.tick) / (double) (to.tick - from.tick),
                starved);
    }
}
