package dev.lagbench.programs;

import dev.lagbench.measure.Metric;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.scenario.Scenario;
import java.util.List;
import java.util.function.LongConsumer;

/** The time that programs play in. It starts them, carries their traffic, and stops them. */
public interface ProgramClock {
    boolean repeatable();

    /** What it measures of itself. */
    List<Metric> metrics();

    /** Plays one run to its end. Throws {@link CodeFailure} where the programs cannot play. */
    RunMonitor play(Programs programs, Scenario scenario, int run, LongConsumer progress);
}
