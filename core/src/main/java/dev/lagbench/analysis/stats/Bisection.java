package dev.lagbench.analysis.stats;

import java.util.function.LongPredicate;

/** Finds where a condition starts to hold. */
public final class Bisection {
    private Bisection() {}

    /** The first value from {@code from} at which the condition holds, or {@code end}, which is never tried. */
    public static long first(long from, long end, LongPredicate holds) {
        long low = from;
        long high = end;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
