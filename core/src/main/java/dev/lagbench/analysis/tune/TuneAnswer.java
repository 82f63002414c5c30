package dev.lagbench.analysis.tune;

import dev.lagbench.analysis.compare.Variant;
import java.util.Optional;

/**
 * What {@code tune} says of one case.
 *
 * @param tuning empty where the case's model lacks the key, or none of the expectations applies to it
 * @param rangeCanWiden whether the key takes values past the preferred end of the range
 */
public record TuneAnswer(Variant variant, Optional<Tuning> tuning, boolean rangeCanWiden) {
    /** Whether the case has its value, or needs none, and no invariant broke on the way. */
    public boolean passed() {
        return tuning.map(done -> done.found() && done.broken().isEmpty()).orElse(true);
    }
}
