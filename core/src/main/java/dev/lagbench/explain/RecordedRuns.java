package dev.lagbench.explain;

import dev.lagbench.explain.story.Story;
import dev.lagbench.scenario.Scenario;
import java.util.function.LongConsumer;

/** A model whose runs are recorded as they are played, since they cannot be played again. */
public interface RecordedRuns {
    /** The worst of the runs that have been played. If none has, this plays the given one. */
    Story recorded(Scenario scenario, int run, LongConsumer progress);
}
