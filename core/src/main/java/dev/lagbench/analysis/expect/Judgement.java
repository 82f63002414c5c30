package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Interval;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * How an expectation fared.
 *
 * @param value empty where nothing was measured
 * @param proven whether it holds beyond chance
 * @param refuted whether it fails beyond chance
 * @param runsToProve about how many runs like these would prove a line that passed unproven, if any number would
 * @param note why it failed for want of evidence, or is not proven, or holds with no samples; otherwise empty
 */
public record Judgement(
        Expectation expectation,
        OptionalDouble value,
        Optional<Interval> interval,
        boolean passed,
        boolean proven,
        boolean refuted,
        OptionalInt runsToProve,
        String note) {
    Judgement failing(String why) {
        return new Judgement(expectation, value, interval, false, false, true, OptionalInt.empty(), why);
    }

    /** A pattern that never matched may be mistyped, so a line that holds on it is not proven. */
    Judgement neverSeen() {
        String why = "its pattern matched no line during play; check it against output.log";
        return new Judgement(expectation, value, interval, passed, false, refuted, OptionalInt.empty(), why);
    }
}
