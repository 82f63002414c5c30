package dev.lagbench.explain;

import dev.lagbench.story.Incident;
import dev.lagbench.story.Stretch;
import dev.lagbench.time.Nanos;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands over every incident, in order of time, as soon as nothing more can be learned about it. */
public final class Commentary extends Audience {
    /** Bounds memory where one episode stays open for very long. It is then told as far as it is known. */
    private static final int MOST_WAITING = 20_000;

    private record Waiting(Episode episode, long order) {}

    private final Consumer<Incident> incidents;
    private final @Nullable Consumer<Stretch> stretches;
    private final PriorityQueue<Waiting> queue = new PriorityQueue<>(
            Comparator.<Waiting>comparingLong(waiting -> waiting.episode().at).thenComparingLong(Waiting::order));
    private long opened;

    public Commentary(Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches) {
        this.incidents = incidents;
        this.stretches = stretches;
    }

    @Override
    boolean watchesPlay() {
        return stretches != null;
    }

    @Override
    void opened(Episode episode) {
        queue.add(new Waiting(episode, opened++));
    }

    @Override
    void closed(Chunk chunk) {
        if (stretches != null) {
            stretches.accept(Chunk.join(List.of(chunk)));
        }
    }

    @Override
    void reached(long now) {
        while (!queue.isEmpty()
                && (now == Nanos.NEVER
                        || queue.size() > MOST_WAITING
                        || queue.element().episode().over(now))) {
            Narrator.tell(queue.remove().episode()).forEach(incidents);
        }
    }
}
