package dev.lagbench.netcode.parts;

import java.util.Arrays;

/** The newest few numbers, kept in order of size, so that a median needs no sort. */
public final class SortedWindow {
    private final double[] bySlot;
    private final double[] sorted;
    private int size;
    private int nextSlot;

    public SortedWindow(int length) {
        bySlot = new double[length];
        sorted = new double[length];
    }

    public int size() {
        return size;
    }

    public double get(int slot) {
        return bySlot[slot];
    }

    /** Adds a number, in place of the oldest once the window is full, and returns its slot. */
    public int add(double value) {
        int slot = nextSlot;
        nextSlot = slot + 1 == bySlot.length ? 0 : slot + 1;
        int gap = size < sorted.length ? size++ : Arrays.binarySearch(sorted, bySlot[slot]);
        for (; gap > 0 && sorted[gap - 1] > value; gap--) {
            sorted[gap] = sorted[gap - 1];
        }
        for (; gap < size - 1 && sorted[gap + 1] < value; gap++) {
            sorted[gap] = sorted[gap + 1];
        }
        // Adding zero turns a negative zero, which the search would sort apart, into a plain one.
        sorted[gap] = value + 0.0;
        bySlot[slot] = value + 0.0;
        return slot;
    }

    /** Of an even count, the lower of the two in the middle. */
    public double median() {
        return sorted[(size - 1) / 2];
    }

    /** The least number that this share of them does not exceed. */
    public double quantile(double share) {
        return sorted[(int) Math.ceil(share * size) - 1];
    }

    /** The median of the distances from the median. */
    public double medianDeviation() {
        // The nearer half of the numbers lie side by side, so it is the reach of the tightest such stretch.
        int middle = (size - 1) / 2;
        double least = Double.POSITIVE_INFINITY;
        for (int low = 0; low <= middle; low++) {
            least = Math.min(least, Math.max(sorted[middle] - sorted[low], sorted[low + middle] - sorted[middle]));
        }
        return least;
    }
}
