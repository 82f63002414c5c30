package dev.lagbench.analysis.stats;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.Collection;

/** What can be said of a change, in the words that every table and page uses. */
public enum Trend {
    WORSE("worse"),
    BETTER("better"),
    /** Beyond chance, but neither way is known to be better. */
    MOVED("moved"),
    NO_CLEAR_CHANGE("no clear change"),
    TOO_FEW_SAMPLES("too few samples");

    private final String words;

    Trend(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }

    public boolean isClear() {
        return this == WORSE || this == BETTER || this == MOVED;
    }

    /** Of a change that is beyond chance. */
    public static Trend ofClear(Metric metric, double change) {
        return switch (metric.meaning().better()) {
            case LOWER -> change > 0 ? WORSE : BETTER;
            case HIGHER -> change < 0 ? WORSE : BETTER;
            case NEITHER, UNDECLARED -> MOVED;
        };
    }

    /**
     * Whether a gain in this metric is none, given those that got worse. A game that plays less makes fewer mistakes,
     * many new small faults lower the typical size of all, and the slowest presses are the first to time out.
     */
    public static boolean isHollow(Metric gain, Collection<Metric> worse) {
        return worse.stream()
                .anyMatch(loss -> loss.name().equals(gain.meaning().sizeOf())
                        || meansLessPlay(loss)
                        || (loss.name().equals(Metrics.TIMEOUTS.name())
                                && gain.name().equals(Metrics.CONFIRM_TIME.name())));
    }

    private static boolean meansLessPlay(Metric loss) {
        return Metrics.countsTime(loss)
                || (loss.meaning().role() == Meaning.Role.PROGRESS
                        && !loss.meaning().own());
    }
}
