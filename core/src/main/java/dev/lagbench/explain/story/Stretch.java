package dev.lagbench.explain.story;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unbroken part of one player's play.
 *
 * @param packets those sent in it, by when
 * @param hitches those that overlap it, by start; they may reach past either end
 * @param samples one for each tick, as far as the recorder can afford
 * @param marks every event in it, whether or not its incident was kept
 * @param lines the watched lines that real programs printed
 */
public record Stretch(
        int player,
        long start,
        long end,
        List<Trip> packets,
        List<Hitch> hitches,
        List<Sample> samples,
        List<Mark> marks,
        List<Transcript.Line> lines) {
    /** The delay of a {@link Trip} that never ended. */
    public static final long LOST = -1;

    /** One message's way over the link, or the loss of one of TCP's segments. It is {@code up} if this player sent it. */
    public record Trip(boolean up, long sentAt, long delay) {
        public boolean lost() {
            return delay == LOST;
        }
    }

    /** A time of trouble: {@code stall}, {@code outage}, {@code burst}, {@code freeze}, {@code server_freeze},
     * {@code frame_rate}, {@code server_tick_rate} or {@code disconnect}. */
    public record Hitch(String kind, long start, long end) {}

    /** A place in metres: east, up and north. */
    public record Place(float x, float y, float z) {}

    /**
     * Another player or an entity.
     *
     * @param drawn on this player's screen; null where the run does not measure that
     * @param actual on the server now, or with no server on their own peer at the same frame; null if unknown
     */
    public record Neighbour(
            int player, @Nullable Place drawn, @Nullable Place actual) {}

    /** An event, with what it did on the ground. */
    public record Mark(
            Incident.Kind kind,
            long at,
            @Nullable Jump jump,
            @Nullable Shot shot) {}

    /** How a correction or a rewind moved somebody. */
    public record Jump(Place from, Place to) {}

    /**
     * Where a shot's target was, as far as each end had them.
     *
     * @param seen on the shooter's screen
     * @param judged where the server went back to
     * @param own on their own screen, if they were hit behind cover
     */
    public record Shot(
            Place shooter,
            @Nullable Place seen,
            @Nullable Place judged,
            @Nullable Place own) {}

    /**
     * The player at one moment.
     *
     * @param drawn the prediction with smoothing applied
     * @param server null under a model with no server
     * @param sameTick where the server had them after the input that was predicted last; null if it never ran that
     * @param lead in ticks; NaN under a model that has none
     * @param others the nearest few
     */
    public record Sample(
            long at,
            Place drawn,
            Place predicted,
            @Nullable Place server,
            @Nullable Place sameTick,
            float lead,
            List<Neighbour> others) {}
}
