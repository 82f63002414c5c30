package dev.lagbench.measure;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Records values during a run, in HdrHistogram's buckets for three significant digits. It does the least that it can,
 * since a run records several values per player and tick: one increment, in a page that is allocated on first use.
 */
public final class Samples {
    private static final int PAGE_BITS = 10;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final long LARGEST = (1L << 50) - 1;

    private final long[] @Nullable [] pages = new long[(bucketOf(LARGEST) >> PAGE_BITS) + 1][];

    /** Adds a value, in the steps of its metric's unit. A negative one counts as zero. */
    public void add(long steps) {
        int bucket = bucketOf(steps >>> 50 == 0 ? steps : steps < 0 ? 0 : LARGEST);
        long[] page = pages[bucket >> PAGE_BITS];
        if (page == null) {
            page = new long[PAGE];
            pages[bucket >> PAGE_BITS] = page;
        }
        page[bucket & (PAGE - 1)]++;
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
        for (int p = 0; p < pages.length; p++) {
            long[] page = pages[p];
            for (int i = 0; page != null && i < PAGE; i++) {
                if (page[i] == 0) {
                    continue;
                }
                if (size == buckets.length) {
                    buckets = Arrays.copyOf(buckets, size * 4);
                    counts = Arrays.copyOf(counts, size * 4);
                }
                buckets[size] = p * PAGE + i;
                counts[size++] = page[i];
            }
        }
        return new Distribution(buckets, counts, size);
    }
}
