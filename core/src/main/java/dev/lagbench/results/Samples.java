package dev.lagbench.results;

import dev.lagbench.measure.Metric;
import java.util.Arrays;

/**
 * Records values during a run, in HdrHistogram's buckets for three significant digits. It does the least that it can,
 * since a run records several values per player and tick: one increment, in an array that spans the pages in use.
 */
public final class Samples {
    private static final int PAGE_BITS = 10;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final long LARGEST = (1L << 50) - 1;

    private static final long[] EMPTY_PAGE = new long[PAGE];

    private long[] window = {};
    private int firstBucket;

    /** The largest whole number of this unit that is held as it is. */
    public static long largest(Metric.Unit unit) {
        return LARGEST / unit.steps();
    }

    /** Adds a value, in the steps of its metric's unit. A negative one counts as zero. */
    public void add(long steps) {
        // The bucket of a value that is negative or too large lies past every window.
        int index = bucketOf(steps) - firstBucket;
        if (index >= 0 && index < window.length) {
            window[index]++;
        } else {
            addOutside(bucketOf(Math.max(0, Math.min(LARGEST, steps))));
        }
    }

    private void addOutside(int bucket) {
        int page = bucket & -PAGE;
        if (window.length == 0) {
            firstBucket = page;
        }
        int from = Math.min(firstBucket, page);
        int length = Math.max(firstBucket + window.length, page + PAGE) - from;
        if (length > window.length) {
            long[] wider = new long[length];
            System.arraycopy(window, 0, wider, firstBucket - from, window.length);
            window = wider;
            firstBucket = from;
        }
        window[bucket - firstBucket]++;
    }

    public void addNanos(long nanos) {
        add((nanos + 500) / 1000);
    }

    public void addMetres(double metres) {
        add(Math.round(metres * 1e6));
    }

    public void addTicks(double ticks) {
        add(Math.round(ticks * 1000));
    }

    static int bucketOf(long value) {
        int shift = 63 - PAGE_BITS - Long.numberOfLeadingZeros(value | (2 * PAGE - 1));
        return (shift << PAGE_BITS) + (int) (value >>> shift);
    }

    /** The value in the middle of a bucket. */
    static long middleOf(int bucket) {
        int shift = Math.max(0, (bucket >> PAGE_BITS) - 1);
        return ((long) (bucket - (shift << PAGE_BITS)) << shift) + ((1L << shift) >> 1);
    }

    Distribution toDistribution() {
        int[] buckets = new int[16];
        long[] counts = new long[16];
        int size = 0;
        for (int i = nextInUse(0); i < window.length; i = nextInUse(i + 1)) {
            if (size == buckets.length) {
                buckets = Arrays.copyOf(buckets, size * 4);
                counts = Arrays.copyOf(counts, size * 4);
            }
            buckets[size] = firstBucket + i;
            counts[size++] = window[i];
        }
        return new Distribution(buckets, counts, size);
    }

    /** A short run leaves most buckets empty, and the library compares many at a time. */
    private int nextInUse(int from) {
        for (int i = from; i < window.length; i += PAGE) {
            int length = Math.min(PAGE, window.length - i);
            int found = Arrays.mismatch(window, i, i + length, EMPTY_PAGE, 0, length);
            if (found >= 0) {
                return i + found;
            }
        }
        return window.length;
    }
}
