package dev.lagbench.explain.story;

/**
 * How much of a run to record.
 *
 * @param chunks how many pieces of about 5s of one player's play to keep, the most eventful first, each with the
 *     pieces on either side
 * @param incidents how many to keep
 * @param work the player-ticks after which recording stops
 */
public record RecordingLimits(int chunks, int incidents, long work) {
    /** For a page about a scenario that took this many player-ticks over all its runs. */
    public static RecordingLimits forPage(double playerTicks) {
        return new RecordingLimits(48, 300, (long) Math.max(30_000, playerTicks / 200));
    }
}
