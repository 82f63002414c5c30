package dev.lagbench.analysis.stats;

/** How far chance can carry the difference between two estimates. Each {@code tail} is a one-sided probability. */
interface Contrast {
    /** The bounds of after minus before, each missed with this chance. */
    Interval bounds(double tail);

    /** The chance of a difference this large in its direction, were there none. */
    double tail();

    /** About the smallest rise that would be caught 19 times in 20, with no help from pairing. */
    double smallestRise(double tail);
}
