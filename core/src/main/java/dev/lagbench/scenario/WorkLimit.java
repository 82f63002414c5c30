package dev.lagbench.scenario;

import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds, before anything runs, a scenario that is too much to play. */
public final class WorkLimit {
    private static final double MOST_STEPS = 1e12;
    private static final double MOST_REPEATS = 1e8;

    private WorkLimit() {}

    /** The limit that the scenario passes, as a sentence. */
    public static Optional<String> excess(Scenario scenario) {
        double ticks = (double) scenario.durationNanos()
                / Nanos.SECOND
                * scenario.rules().tickRate();
        double steps = 0;
        for (Scenario.Group group : scenario.groups()) {
            double repeats = periods(scenario, group)
                    .mapToDouble(every -> 2.0 * scenario.durationNanos() / (every.low() + every.high()))
                    .sum();
            if (repeats > MOST_REPEATS) {
                return Optional.of("too many repeats: scripts, the timeline, stalls and outages would come round over"
                        + " the limit of 10^8 times in one run; lower 'duration', or lengthen an 'every'");
            }
            steps += Math.max(ticks, repeats) * group.count();
        }
        return steps * scenario.runs() > MOST_STEPS
                ? Optional.of("too much work: runs x players x ticks (or repeats, if more) is over the limit of 10^12;"
                        + " lower 'runs', 'duration' or a 'count'")
                : Optional.empty();
    }

    /** Of everything that recurs for a group, taking the whole timeline to reach it. */
    private static Stream<Range> periods(Scenario scenario, Scenario.Group group) {
        List<Values> script = group.settings().find(PlayerSettings.SCRIPT).orElse(List.of());
        return Stream.concat(
                Stream.concat(script.stream(), scenario.timeline().stream())
                        .flatMap(line -> line.find(Timing.EVERY).stream()),
                group.network().periods());
    }
}
