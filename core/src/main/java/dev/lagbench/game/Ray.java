package dev.lagbench.game;

import dev.lagbench.settings.BadValue;
import java.util.Objects;

/**
 * What a shot is: a straight line along the ground, which the first wall or player stops.
 *
 * @param radius of a player's body, in metres
 * @param length in metres
 */
public record Ray(double radius, double length) {
    /** Every command with a ray has this field: the way that it points. By default that is at the nearest player. */
    public static final CommandField AIM = CommandField.vector("aim").filledByRule();

    public Ray {
        if (!(radius > 0 && length > 0)) {
            throw new BadValue("a ray needs a radius and a length above zero");
        }
    }

    /** At the middle of the nearest other player, or north if there is none. */
    Arguments aimed(Arguments given, State me, int player, Crowd crowd) {
        State nearest = null;
        for (int other : crowd.near(me.x(), me.z(), length, player)) {
            State state = Objects.requireNonNull(crowd.get(other));
            if (other < crowd.players()
                    && (nearest == null || Field.POSITION.distance(me, state) < Field.POSITION.distance(me, nearest))) {
                nearest = state;
            }
        }
        return nearest == null
                ? given.with(AIM, 0, 0, 1)
                : given.with(AIM, nearest.x() - me.x(), 0, nearest.z() - me.z());
    }

    /** The player whom it hits, or {@link Step#NOBODY}. */
    int cast(Arguments values, State me, int player, Crowd crowd, Walls walls) {
        double size = Math.sqrt(values.x(AIM) * values.x(AIM) + values.z(AIM) * values.z(AIM));
        double east = size == 0 ? 0 : values.x(AIM) / size;
        double north = size == 0 ? 1 : values.z(AIM) / size;
        double reach = length * walls.reach(me, east * length, north * length, 0);
        int hit = Step.NOBODY;
        for (int other : crowd.near(me.x(), me.z(), reach + radius, player)) {
            State body = Objects.requireNonNull(crowd.get(other));
            double along = (body.x() - me.x()) * east + (body.z() - me.z()) * north;
            double across = (body.x() - me.x()) * north - (body.z() - me.z()) * east;
            double halfChord = Math.sqrt(radius * radius - across * across);
            if (other < crowd.players() && along + halfChord >= 0 && along - halfChord < reach) {
                reach = along - halfChord;
                hit = other;
            }
        }
        return hit;
    }
}
