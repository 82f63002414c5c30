package dev.lagbench.explain.story;

import dev.lagbench.results.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was kept of one run that was recorded.
 *
 * @param run from 1
 * @param groups the name of each player's group, in the players' order
 * @param serverless whether the players are peers, so that no end is a server
 * @param recordedUntil how far into play the recording got: the scenario's duration, unless its budget ran out
 * @param incidents those kept, by time
 * @param incidentsSeen how many there were in what was recorded, kept or not
 * @param stretches by player and then by time; two of one player never touch
 * @param transcript null unless real programs played
 */
public record Story(
        int run,
        List<String> groups,
        boolean serverless,
        long durationNanos,
        long recordedUntil,
        List<Incident> incidents,
        long incidentsSeen,
        List<Stretch> stretches,
        List<Wall> walls,
        List<Violation> violations,
        @Nullable Transcript transcript) {
    /** A wall on the ground, in metres. */
    public record Wall(double fromX, double fromZ, double toX, double toZ) {}

    /** Whether all of play was recorded. */
    public boolean complete() {
        return recordedUntil >= durationNanos;
    }
}
