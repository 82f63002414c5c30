package dev.lagbench.explain.story;

import dev.lagbench.results.SavedResults;
import java.util.List;

/**
 * What is kept of a run of real programs, beside its incidents and packets.
 *
 * @param lines what the programs printed, by time
 * @param leftOut how many lines there was no room for
 * @param results those of this run alone
 */
public record Transcript(List<Line> lines, long leftOut, SavedResults results) {
    /** {@code at} is the bench's time, and {@code who} is such as "server" or "player 2". */
    public record Line(long at, String who, String text) {}
}
