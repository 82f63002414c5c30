package dev.lagbench.analysis.hunt;

import dev.lagbench.scenario.Scenario;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scenario that fails because of the faults in it. It is plain data, so a shard can carry it.
 *
 * @param trial the one that found it, from 1
 * @param shrunk whether shrinking is over; until then there are no edges and no story
 * @param settings the scenario to write, with paths as the hunted one has them
 * @param without what the failed line measures without the faults
 * @param incidents the first that the faults led to
 */
public record Find(
        long trial,
        boolean shrunk,
        Map<String, Object> settings,
        Failure failure,
        @Nullable Double without,
        List<String> faults,
        List<Edge> edges,
        List<Told> incidents,
        Size from,
        Size to) {

    /** How big a case is. */
    public record Size(int faults, int players, long durationNanos, int runs) {
        static Size of(FailingCase found) {
            Scenario scenario = found.stage().scenario();
            return new Size(found.faults().size(), scenario.players(), scenario.durationNanos(), scenario.runs());
        }
    }

    /**
     * Where one fault starts to break the scenario, with the others as they are.
     *
     * @param holds the next milder size, at which it passes; null where none was seen to
     */
    public record Edge(String kind, @Nullable String holds, String fails, String text) {}

    /** A timeout, rollback or correction, and the chain of facts behind it. */
    public record Told(String title, List<String> facts) {}
}
