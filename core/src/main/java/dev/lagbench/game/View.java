package dev.lagbench.game;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The other players at one moment of the server's: as a client draws them, or as the server goes back to them.
 *
 * @param tick that moment, counted as the server counts its world steps; NaN for the present
 * @param share how far they are from one snapshot to the other. Past 1, it is a guess.
 * @param starved whether the client has no snapshot ahead of the moment that it wanted to draw
 */
public record View(double tick, Crowd from, Crowd to, double share, boolean starved) {
    /** Players whose places are already worked out. */
    public static View of(double tick, Crowd players, boolean starved) {
        return new View(tick, players, players, 0, starved);
    }

    /** Whether it lies past its newest snapshot. One that only holds still is starved on a whole tick. */
    public boolean guessed() {
        return share > 1 || (starved && tick != Math.rint(tick));
    }

    /** Where a player is, or null if they are not in it. */
    public @Nullable Point place(int player) {
        State first = from.get(player);
        if (first == null) {
            return null;
        }
        State second = share == 0 ? first : Objects.requireNonNullElse(to.get(player), first);
        return new Point(first.x() + (second.x() - first.x()) * share, first.z() + (second.z() - first.z()) * share);
    }

    /** Every player in it. All but their positions is as in the earlier snapshot. */
    public Crowd players() {
        return from.towards(to, share);
    }
}
