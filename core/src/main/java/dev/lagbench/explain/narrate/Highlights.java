package dev.lagbench.explain.narrate;

import dev.lagbench.explain.record.Chunk;
import dev.lagbench.explain.record.Evidence;
import dev.lagbench.explain.record.RecordingSink;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.RecordingLimits;
import dev.lagbench.explain.story.Stretch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps the most eventful chunks of a run with their neighbours, in one pass and in bounded memory. */
public final class Highlights extends RecordingSink {
    private static final Comparator<Chunk> BEST_FIRST = Comparator.<Chunk>comparingDouble(chunk -> -chunk.score)
            .thenComparingLong(chunk -> chunk.start)
            .thenComparingInt(chunk -> chunk.player);

    /** A chunk, then those on either side of it. */
    private final TreeMap<Chunk, List<Chunk>> windows = new TreeMap<>(BEST_FIRST);

    private final Map<Integer, Chunk> latest = new HashMap<>();
    private final RecordingLimits limits;
    private long seen;

    public Highlights(RecordingLimits limits) {
        this.limits = limits;
    }

    @Override
    protected boolean watchesPlay() {
        return true;
    }

    @Override
    protected void opened(Evidence evidence) {}

    @Override
    protected void reached(long now) {}

    @Override
    protected void closed(Chunk chunk) {
        for (Evidence evidence : chunk.episodes) {
            chunk.score += evidence.weight();
            seen += evidence.counts.size();
        }
        List<Chunk> window = new ArrayList<>(List.of(chunk));
        Chunk before = latest.put(chunk.player, chunk);
        if (before != null) {
            window.add(before);
            Optional.ofNullable(windows.get(before)).ifPresent(earlier -> earlier.add(chunk));
        }
        windows.put(chunk, window);
        if (windows.size() > limits.chunks()) {
            windows.pollLastEntry();
        }
    }

    public long incidentsSeen() {
        return seen;
    }

    private List<Chunk> kept() {
        return windows.values().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted(BEST_FIRST)
                .toList();
    }

    /** Each chunk in turn gives its weightiest, so that no part of what is shown goes unexplained. */
    public List<Incident> incidents() {
        List<Iterator<Evidence>> turns = new ArrayList<>();
        for (Chunk chunk : kept()) {
            turns.add(chunk.episodes.stream()
                    .sorted(Comparator.comparingDouble(evidence -> -evidence.weight()))
                    .iterator());
        }
        List<Incident> incidents = new ArrayList<>();
        while (turns.stream().anyMatch(Iterator::hasNext)) {
            for (Iterator<Evidence> turn : turns) {
                Evidence next = turn.hasNext() ? turn.next() : null;
                if (next != null && incidents.size() + next.counts.size() <= limits.incidents()) {
                    incidents.addAll(Narrator.tell(next));
                }
            }
        }
        incidents.sort(Comparator.comparingLong(Incident::at));
        return incidents;
    }

    public List<Stretch> stretches() {
        List<Chunk> chunks = new ArrayList<>(kept());
        chunks.sort(Comparator.<Chunk>comparingInt(chunk -> chunk.player).thenComparingLong(chunk -> chunk.start));
        List<Stretch> stretches = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= chunks.size(); next++) {
            if (next == chunks.size() || !chunks.get(next).follows(chunks.get(next - 1))) {
                stretches.add(Chunk.join(chunks.subList(first, next)));
                first = next;
            }
        }
        return stretches;
    }
}
