package dev.lagbench.analysis.tune;

import dev.lagbench.analysis.compare.Variant;
import java.util.Optional;

/**
 * What {@code tune} says of one case.
 *
 * @param tuning empty where the case's model lacks the key, or none of the expectations applies to it
 */
public record TuneAnswer(Variant variant, Optional<Tuning> tuning) {
    /** Whether the case has its value, or needs none, and no invariant broke on the way. */
    public boolean passed() {
        return tuning.map(done -> done.found() && done.broken().isEmpty()).orElse(true);
    }
}
