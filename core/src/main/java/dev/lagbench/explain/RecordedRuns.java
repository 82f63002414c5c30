package dev.lagbench.explain;

import dev.lagbench.explain.story.Story;
import dev.lagbench.scenario.Scenario;
import java.util.function.LongConsumer;

/** A model whose runs are recorded as they are played, since not all of them can be played again. */
public interface RecordedRuns {
    /** The given run. Where that cannot be played again as it was, the worst of those that have been played. */
    Story recorded(Scenario scenario, int run, LongConsumer progress);
}
