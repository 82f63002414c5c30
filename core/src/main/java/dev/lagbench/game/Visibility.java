package dev.lagbench.game;

import java.util.Arrays;

/**
 * The part of a crowd that is in one player's snapshot: that player, and the nearest few. Most snapshots are never asked
 * about anyone else, so nothing is worked out until one is.
 */
final class Visibility {
    final Crowd all;
    private final int viewer;
    private final int others;
    private int lastIncluded;

    Visibility(Crowd all, int viewer, int others) {
        this.all = all;
        this.viewer = viewer;
        this.others = others;
        this.lastIncluded = viewer;
    }

    /** The player has to be present. */
    boolean includes(int player) {
        if (player == viewer || player == lastIncluded) {
            return true;
        }
        boolean included = all.nearestPlayers().among(viewer, player, others);
        lastIncluded = included ? player : lastIncluded;
        return included;
    }

    int[] members() {
        int[] nearest = all.nearestPlayers().to(viewer, others);
        int[] members = Arrays.copyOf(nearest, nearest.length + 1);
        members[nearest.length] = viewer;
        Arrays.sort(members);
        return members;
    }

    int[] near(double x, double z, double distance, int except) {
        int[] found = all.near(x, z, distance, except);
        int kept = 0;
        for (int player : found) {
            if (includes(player)) {
                found[kept++] = player;
            }
        }
        return kept == found.length ? found : Arrays.copyOf(found, kept);
    }
}
