package dev.lagbench.game;

import dev.lagbench.chance.Chance;
import java.util.Objects;

/** Chooses whom a command with a range names. */
final class Targets {
    private Targets() {}

    /** The nearest player in range, or failing that any other, or nobody. Ties go by {@code lots}. */
    static int choose(Crowd crowd, int player, State me, double range, Chance lots) {
        int nearest = Step.NOBODY;
        double least = Double.POSITIVE_INFINITY;
        for (int other : crowd.near(me.x(), me.z(), range, player)) {
            double distance = Field.POSITION.distance(me, Objects.requireNonNull(crowd.get(other)));
            if (other < crowd.players()
                    && (distance < least || (distance == least && lots.at(other) < lots.at(nearest)))) {
                least = distance;
                nearest = other;
            }
        }
        return nearest == Step.NOBODY ? anyOther(crowd, player, lots) : nearest;
    }

    private static int anyOther(Crowd crowd, int player, Chance lots) {
        int others = crowd.players() - 1;
        int first = (int) (lots.at(player) * others);
        for (int step = 0; step < others; step++) {
            int other = (player + 1 + (first + step) % others) % crowd.players();
            if (crowd.get(other) != null) {
                return other;
            }
        }
        return Step.NOBODY;
    }
}
