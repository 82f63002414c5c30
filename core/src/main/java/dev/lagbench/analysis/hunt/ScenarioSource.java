package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Experiment;
import java.util.Map;
import java.util.Optional;

/** Loads variations of the hunted scenario. Core reads no file, so the caller supplies this. */
public interface ScenarioSource {
    /** Takes settings in the form of {@link Experiment#settings}; empty if they are no valid scenario. */
    Optional<Experiment> load(Map<String, Object> settings);
}
