package dev.lagbench.game;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds who is nearest to one of a crowd, along the ground, by looking outwards along a list that is sorted by x. */
final class NearestPlayers {
    private static final int NUMBER_BITS = 20;

    /** Of x in the keys, for each metre. */
    private static final double STEPS = 16;

    // By number, side by side for the cache.
    private final double[] xs;
    private final double[] zs;

    /** Each is a rounded x, and then a player's number. */
    private final long[] keys;

    private final int[] ranks;

    NearestPlayers(@Nullable State[] states) {
        xs = new double[states.length];
        zs = new double[states.length];
        long[] all = new long[states.length];
        int present = 0;
        for (int player = 0; player < states.length; player++) {
            State state = states[player];
            if (state != null) {
                xs[player] = state.x();
                zs[player] = state.z();
                all[present++] = (long) (int) Math.floor(state.x() * STEPS) << NUMBER_BITS | player;
            }
        }
        keys = Arrays.copyOf(all, present);
        Arrays.sort(keys);
        ranks = new int[states.length];
        for (int rank = 0; rank < present; rank++) {
            ranks[numberAt(rank)] = rank;
        }
    }

    private int numberAt(int rank) {
        return (int) keys[rank] & ((1 << NUMBER_BITS) - 1);
    }

    /** Whether a player is among the viewer's nearest so many. Both have to be present. */
    boolean among(int viewer, int player, int count) {
        double square = square(viewer, player);
        int nearer = 0;
        for (int way = -1; way <= 1; way += 2) {
            for (int rank = ranks[viewer] + way; nearer < count && leastSquare(viewer, rank) <= square; rank += way) {
                nearer += nearer(viewer, numberAt(rank), square(viewer, numberAt(rank)), player, square) ? 1 : 0;
            }
        }
        return nearer < count;
    }

    /** At most so many others, the nearest first. */
    int[] to(int viewer, int count) {
        int[] found = new int[Math.min(count, keys.length - 1)];
        double[] squares = new double[found.length];
        int size = 0;
        int west = ranks[viewer] - 1;
        int east = ranks[viewer] + 1;
        while (found.length > 0) {
            int rank = leastSquare(viewer, west) < leastSquare(viewer, east) || east >= keys.length ? west-- : east++;
            if (rank < 0 || (size == found.length && leastSquare(viewer, rank) > squares[size - 1])) {
                break;
            }
            size = insert(viewer, numberAt(rank), found, squares, size);
        }
        return found;
    }

    /** Puts a player in their place among the first {@code size}, and gives the new size. */
    private int insert(int viewer, int player, int[] found, double[] squares, int size) {
        double square = square(viewer, player);
        int place = size;
        while (place > 0 && nearer(viewer, player, square, found[place - 1], squares[place - 1])) {
            place--;
        }
        if (place == found.length) {
            return size;
        }
        int kept = Math.min(size, found.length - 1) - place;
        System.arraycopy(found, place, found, place + 1, kept);
        System.arraycopy(squares, place, squares, place + 1, kept);
        found[place] = player;
        squares[place] = square;
        return place + 1 + kept;
    }

    /** Ties go round from the viewer, so that they favour no seat. */
    private boolean nearer(int viewer, int one, double itsSquare, int other, double otherSquare) {
        return itsSquare < otherSquare
                || (itsSquare == otherSquare
                        && Math.floorMod(one - viewer, xs.length) < Math.floorMod(other - viewer, xs.length));
    }

    /** Nobody at this rank or further out can be nearer than this. Past the ends of the list, there is nobody. */
    private double leastSquare(int viewer, int rank) {
        if (rank < 0 || rank >= keys.length) {
            return Double.POSITIVE_INFINITY;
        }
        long steps = Math.abs((keys[rank] >> NUMBER_BITS) - (keys[ranks[viewer]] >> NUMBER_BITS));
        double apart = (double) Math.max(0, steps - 1) / STEPS;
        return apart * apart;
    }

    private double square(int viewer, int player) {
        double east = xs[player] - xs[viewer];
        double north = zs[player] - zs[viewer];
        return Math.min(Double.MAX_VALUE, east * east + north * north);
    }
}
