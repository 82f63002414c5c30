package dev.lagbench.explain.narrate;

import dev.lagbench.explain.record.Chunk;
import dev.lagbench.explain.record.Evidence;
import dev.lagbench.explain.record.RecordingSink;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.settings.Nanos;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands over every incident, in order of time, as soon as nothing more can be learned about it. */
public final class IncidentStream extends RecordingSink {
    /** Bounds memory where one incident stays open for very long. It is then told as far as it is known. */
    private static final int MOST_WAITING = 20_000;

    private record Waiting(Evidence evidence, long order) {}

    private final Consumer<Incident> incidents;
    private final @Nullable Consumer<Stretch> stretches;
    private final PriorityQueue<Waiting> queue = new PriorityQueue<>(
            Comparator.<Waiting>comparingLong(waiting -> waiting.evidence().at).thenComparingLong(Waiting::order));
    private long opened;

    public IncidentStream(Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches) {
        this.incidents = incidents;
        this.stretches = stretches;
    }

    @Override
    protected boolean watchesPlay() {
        return stretches != null;
    }

    @Override
    protected void opened(Evidence evidence) {
        queue.add(new Waiting(evidence, opened++));
    }

    @Override
    protected void closed(Chunk chunk) {
        if (stretches != null) {
            stretches.accept(Chunk.join(List.of(chunk)));
        }
    }

    @Override
    protected void reached(long now) {
        while (!queue.isEmpty()
                && (now == Nanos.NEVER
                        || queue.size() > MOST_WAITING
                        || queue.element().evidence().over(now))) {
            Narrator.tell(queue.remove().evidence()).forEach(incidents);
        }
    }
}
