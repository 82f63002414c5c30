package dev.lagbench.programs.monitor;

import dev.lagbench.explain.story.Transcript;
import dev.lagbench.results.Results;
import dev.lagbench.results.SavedResults;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the programs of one run printed: the start of it and the end, within a size. */
final class OutputLog {
    private static final int MOST_CHARACTERS_AT_EACH_END = 500_000;

    /** About what a line takes beside its text. */
    private static final int OVERHEAD = 24;

    private final List<Transcript.Line> first = new ArrayList<>();
    private final ArrayDeque<Transcript.Line> last = new ArrayDeque<>();
    private long inFirst;
    private long inLast;
    private long leftOut;

    synchronized void add(Transcript.Line line) {
        if (inFirst < MOST_CHARACTERS_AT_EACH_END) {
            first.add(line);
            inFirst += line.text().length() + OVERHEAD;
            return;
        }
        last.add(line);
        inLast += line.text().length() + OVERHEAD;
        while (inLast > MOST_CHARACTERS_AT_EACH_END) {
            inLast -= last.remove().text().length() + OVERHEAD;
            leftOut++;
        }
    }

    synchronized Transcript transcript(Results results) {
        return new Transcript(Stream.concat(first.stream(), last.stream()).toList(), leftOut, SavedResults.of(results));
    }
}
