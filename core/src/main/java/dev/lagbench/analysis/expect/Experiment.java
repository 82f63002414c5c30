package dev.lagbench.analysis.expect;

import dev.lagbench.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A scenario to run, and what is expected of it.
 *
 * @param settings every setting with defaults filled in, as maps, lists, text, numbers and flags
 * @param expectations those for all players, then those of each group
 * @param code the source files that it names as its own game or netcode
 */
public record Experiment(
        Scenario scenario,
        Map<String, Object> settings,
        List<Expectation> expectations,
        List<GatedStatistic> guards,
        List<Path> code) {
    /** Whether the {@code game} or the {@code netcode} is played by another process. */
    public boolean inChild(String key) {
        return settings.get(key) instanceof Map<?, ?> block && block.containsKey("command");
    }
}
