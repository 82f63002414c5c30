package dev.lagbench.explain;

import java.util.function.LongConsumer;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.explain.story.Story;

/** A model whose runs are recorded as they are played, since they cannot be played again. */
public interface RecordedRuns {
    /** The worst of the runs that have been played. If none has, this plays the given one. */
    Story recorded(Scenario scenario, int run, LongConsumer progress);
}
