package dev.lagbench.explain.story;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unbroken part of one player's play.
 *
 * @param packets those sent in it, by when
 * @param hitches those that overlap it, by start; they may reach past either end
 * @param samples about 30 a second
 */
public record Stretch(int player, long start, long end, List<Trip> packets, List<Hitch> hitches, List<Sample> samples) {
    /** The delay of a {@link Trip} that never ended. */
    public static final long LOST = -1;

    /** One message's way over the link. It is {@code up} if this player sent it. */
    public record Trip(boolean up, long sentAt, long delay) {
        public boolean lost() {
            return delay == LOST;
        }
    }

    /** A time of trouble: {@code stall}, {@code outage}, {@code burst}, {@code freeze}, {@code server_freeze} or {@code disconnect}. */
    public record Hitch(String kind, long start, long end) {}

    /** A place in metres: east, up and north. */
    public record Place(float x, float y, float z) {}

    /** Another player or an entity, where the server has them, or under a model with no server where this peer has them. */
    public record Neighbour(int player, Place place) {}

    /**
     * The player at one moment.
     *
     * @param drawn the prediction with smoothing applied
     * @param server null under a model with no server
     * @param lead in ticks; NaN under a model that has none
     * @param others the nearest few
     */
    public record Sample(
            long at, Place drawn, Place predicted, @Nullable Place server, float lead, List<Neighbour> others) {}
}
