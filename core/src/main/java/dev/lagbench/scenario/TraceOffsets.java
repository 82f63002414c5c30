package dev.lagbench.scenario;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import java.util.Optional;

/**
 * Where in a recording each player of each run starts, as a share of its length. A run's players are evenly spaced, and
 * each further run halves a gap that the earlier ones left. So any number of runs is spread evenly, and no run depends
 * on how many there are.
 */
public final class TraceOffsets {
    private TraceOffsets() {}

    /** Runs are numbered from 1, and a group's members from 0. */
    public static double of(long seed, int run, int member, int players) {
        double turn = Chance.of(seed, 0).split("trace").nextDouble();
        // Members take turns at each part, since a timeline entry may single one out.
        return (turn + ((member + (long) run) % players + halving(run)) / players) % 1;
    }

    /** Van der Corput's sequence: 0, 1/2, 1/4, 3/4, 1/8 and so on. */
    private static double halving(int run) {
        return Integer.toUnsignedLong(Integer.reverse(run - 1)) * 0x1p-32;
    }

    /** The share of one direction's recording that a group's runs play, if it has one. */
    public static Optional<Double> covered(
            Network network, Direction direction, int runs, int players, long durationNanos) {
        return network.trace(direction).map(trace -> {
            double each = Math.min(
                    1, (double) durationNanos / (double) trace.recording().lengthNanos());
            return trace.startsAtRandom() ? covered(runs, players, each) : each;
        });
    }

    /** The share that is played where each player plays this share. */
    private static double covered(int runs, int players, double each) {
        // The starts leave gaps of two widths: those that have been halved again, and those yet to be.
        int whole = Integer.highestOneBit(runs);
        int halved = runs - whole;
        double gap = 1.0 / whole;
        double reach = each * players;
        return Math.min(1, 2.0 * halved * Math.min(reach, gap / 2) + (whole - halved) * Math.min(reach, gap));
    }
}
