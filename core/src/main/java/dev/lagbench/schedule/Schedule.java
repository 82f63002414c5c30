package dev.lagbench.schedule;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.Range;
import org.jspecify.annotations.Nullable;

/**
 * When something happens, and for how long.
 *
 * @param at the first start, or {@link #RANDOM}
 * @param every from one start to the next, or null for something that happens once
 */
public record Schedule(long at, @Nullable Range every, Range length) {
    /** A first start at a random point of the first period or, with no period, of the whole time. */
    public static final long RANDOM = Long.MIN_VALUE;

    public Schedule {
        if (every != null && every.low() <= 0) {
            throw new IllegalArgumentException("a period must be positive, not " + every);
        }
    }

    /** Those that start before {@code until}. Nothing is drawn from the stream itself, so each call gives the same. */
    public Occurrences start(Chance chance, long until) {
        return new Occurrences(this, chance, until);
    }
}
