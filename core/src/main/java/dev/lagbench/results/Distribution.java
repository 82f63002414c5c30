package dev.lagbench.results;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * A histogram's values, in the steps of its unit. It holds only the buckets in use, so that many can be kept, and
 * each value stands for its bucket's middle, which is within 0.05% of what was recorded. Immutable.
 */
public final class Distribution {
    public static final Distribution EMPTY = new Distribution(new int[0], new long[0], 0);

    private final int[] buckets;
    private final long[] counts;
    private final long total;

    Distribution(int[] buckets, long[] counts, int size) {
        this.buckets = Arrays.copyOf(buckets, size);
        this.counts = Arrays.copyOf(counts, size);
        long sum = 0;
        for (long count : this.counts) {
            sum += count;
        }
        this.total = sum;
    }

    public static Distribution of(long... values) {
        Samples samples = new Samples();
        for (long value : values) {
            samples.add(value);
        }
        return samples.toDistribution();
    }

    static Distribution restore(SavedResults.Buckets saved) {
        int[] buckets = saved.gaps().clone();
        for (int i = 1; i < buckets.length; i++) {
            buckets[i] += buckets[i - 1];
        }
        return new Distribution(buckets, saved.counts(), buckets.length);
    }

    SavedResults.Buckets saved() {
        int[] gaps = new int[buckets.length];
        Arrays.setAll(gaps, i -> i == 0 ? buckets[0] : buckets[i] - buckets[i - 1]);
        return new SavedResults.Buckets(gaps, counts);
    }

    /** What a value reads back as: the middle of its bucket. */
    public static long asRecorded(long value) {
        return Samples.middleOf(Samples.bucketOf(value));
    }

    public Distribution plus(Distribution other) {
        if (total == 0 || other.total == 0) {
            return total == 0 ? other : this;
        }
        int[] merged = new int[buckets.length + other.buckets.length];
        long[] sums = new long[merged.length];
        int size = 0;
        for (int a = 0, b = 0; a < buckets.length || b < other.buckets.length; size++) {
            int mine = a < buckets.length ? buckets[a] : Integer.MAX_VALUE;
            int theirs = b < other.buckets.length ? other.buckets[b] : Integer.MAX_VALUE;
            merged[size] = Math.min(mine, theirs);
            sums[size] = (mine <= theirs ? counts[a++] : 0) + (theirs <= mine ? other.counts[b++] : 0);
        }
        return new Distribution(merged, sums, size);
    }

    public long count() {
        return total;
    }

    /** The least value that at least this share of all are at or below; 0 where there are none. */
    public long quantile(double share) {
        long rank = Math.max(1, (long) Math.ceil(Math.nextDown(share) * total));
        long seen = 0;
        for (int i = 0; i < buckets.length; i++) {
            seen += counts[i];
            if (seen >= rank || i == buckets.length - 1) {
                return Samples.middleOf(buckets[i]);
            }
        }
        return 0;
    }

    /** The largest value; 0 where there are none. */
    long max() {
        return buckets.length == 0 ? 0 : Samples.middleOf(buckets[buckets.length - 1]);
    }

    /** How many values lie in buckets above the one that holds this value. */
    public long countAbove(long value) {
        int limit = Samples.bucketOf(value);
        long above = 0;
        for (int i = buckets.length - 1; i >= 0 && buckets[i] > limit; i--) {
            above += counts[i];
        }
        return above;
    }

    /** How many values lie in buckets below the one that holds this value. */
    public long countBelow(long value) {
        int found = Arrays.binarySearch(buckets, Samples.bucketOf(value));
        return total - countAbove(value) - (found < 0 ? 0 : counts[found]);
    }

    /** The sum of each value's distance from a centre, to the first or second power. */
    public double moment(double centre, boolean squared) {
        double sum = 0;
        for (int i = 0; i < buckets.length; i++) {
            double distance = (double) Samples.middleOf(buckets[i]) - centre;
            sum += (double) counts[i] * (squared ? distance * distance : distance);
        }
        return sum;
    }

    public double mean() {
        return total == 0 ? 0 : moment(0, false) / (double) total;
    }

    public double sd() {
        return total == 0 ? 0 : Math.sqrt(moment(mean(), true) / (double) total);
    }

    public Histogram toHdr() {
        Histogram histogram = new Histogram(Math.max(2, quantile(1)), 3);
        for (int i = 0; i < buckets.length; i++) {
            histogram.recordValueWithCount(Samples.middleOf(buckets[i]), counts[i]);
        }
        return histogram;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Distribution that
                && Arrays.equals(buckets, that.buckets)
                && Arrays.equals(counts, that.counts);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(buckets) + Arrays.hashCode(counts);
    }
}
