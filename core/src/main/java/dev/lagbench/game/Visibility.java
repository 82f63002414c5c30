package dev.lagbench.game;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which players of a crowd are among the nearest few to one of them, along the ground. Most snapshots are never asked
 * about anyone else, so nothing is worked out until one is.
 */
final class Visibility {
    private final Crowd all;
    private final int viewer;
    private final State at;
    private final int others;
    private @Nullable BitSet nearest;

    /** Everyone within this distance of the viewer is known to be visible. */
    private double clearWithin = -1;

    Visibility(Crowd all, int viewer, State at, int others) {
        this.all = all;
        this.viewer = viewer;
        this.at = at;
        this.others = others;
    }

    boolean includes(int player) {
        return player == viewer
                || seesAllWithin(Math.sqrt(squaredDistance(player)))
                || nearest().get(player);
    }

    /** If few enough lie this close, all of them are visible, and the crowd need not be sorted. */
    private boolean seesAllWithin(double distance) {
        if (distance > clearWithin
                && nearest == null
                && all.near(at.x(), at.z(), distance + 1e-9, viewer).length <= others) {
            clearWithin = distance;
        }
        return distance <= clearWithin;
    }

    int[] near(double x, double z, double distance, int except) {
        int[] found = all.near(x, z, distance, except);
        if (found.length == 0) {
            return found;
        }
        return seesAllWithin(distance + Math.hypot(x - at.x(), z - at.z()))
                ? found
                : Arrays.stream(found).filter(this::includes).toArray();
    }

    private BitSet nearest() {
        if (nearest == null) {
            double[] squares = new double[all.size()];
            Arrays.setAll(squares, this::squaredDistance);
            BitSet chosen = new BitSet();
            // Ties go round from the viewer, so that they favour no seat.
            IntStream.range(1, all.size())
                    .mapToObj(step -> (viewer + step) % all.size())
                    .sorted(Comparator.comparingDouble(player -> squares[player]))
                    .limit(others)
                    .forEach(chosen::set);
            nearest = chosen;
        }
        return nearest;
    }

    private double squaredDistance(int player) {
        State state = all.get(player);
        if (state == null) {
            return Double.POSITIVE_INFINITY;
        }
        double east = state.x() - at.x();
        double north = state.z() - at.z();
        return east * east + north * north;
    }
}
