package dev.lagbench.link.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Tells outages from independent loss. On a link that loses a share p independently, a reply is followed by a loss with
 * the chance p, and a run of losses reaches the length k with the chance p^(k-1). The runs beyond that are outages.
 */
final class OutageFinder {
    /** Runs are outages only if independent loss would make so many this seldom. */
    private static final double SIGNIFICANCE = 0.001;

    /** The expected count is itself an estimate, so a small excess over it proves nothing however long the log. */
    private static final double LEAST_RATIO = 1.5;

    private record Run(int first, int length) {}

    private OutageFinder() {}

    /** The samples that lie in outages. A negative round trip is a loss. */
    static BitSet find(long[] roundTrips, int replies) {
        List<Run> runs = runs(roundTrips);
        // Among equals nothing tells which were outages, so the golden ratio spreads the choice over the recording.
        runs.sort(Comparator.comparingInt(Run::length).reversed().thenComparingInt(run -> run.first() * 0x9E3779B9));
        BitSet inOutage = new BitSet();
        int outages = 0;
        for (int seen = 1; seen <= runs.size() && runs.get(seen - 1).length() > 1; seen++) {
            int length = runs.get(seen - 1).length();
            if (seen < runs.size() && runs.get(seen).length() == length) {
                continue;
            }
            boolean tooMany = isTooMany(seen - outages, byChance(length, runs.size() - outages, replies));
            while (tooMany && seen - outages > Math.round(byChance(length, runs.size() - outages, replies))) {
                Run run = runs.get(outages++);
                inOutage.set(run.first(), run.first() + run.length());
            }
        }
        return inOutage;
    }

    /** How many of these runs independent loss would make this long. No run counts as evidence for its own excuse. */
    private static double byChance(int length, int runs, int replies) {
        return runs * StrictMath.pow(Math.min(1, (runs - 1.0) / replies), length - 1);
    }

    private static List<Run> runs(long[] roundTrips) {
        List<Run> runs = new ArrayList<>();
        int first = 0;
        for (int i = 0; i <= roundTrips.length; i++) {
            if (i == roundTrips.length || roundTrips[i] >= 0) {
                if (i > first) {
                    runs.add(new Run(first, i - first));
                }
                first = i + 1;
            }
        }
        return runs;
    }

    /** Bounds the Poisson tail by its first term over one minus the ratio of the second to the first. */
    private static boolean isTooMany(int count, double expected) {
        if (count <= LEAST_RATIO * expected) {
            return false;
        }
        double logTerm = -expected;
        for (int i = 1; i <= count; i++) {
            logTerm += StrictMath.log(expected / i);
        }
        return StrictMath.exp(logTerm) / (1 - expected / (count + 1)) < SIGNIFICANCE;
    }
}
