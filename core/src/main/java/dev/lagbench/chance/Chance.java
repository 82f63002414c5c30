package dev.lagbench.chance;

import dev.lagbench.settings.Range;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.jspecify.annotations.Nullable;

/**
 * A stream of random numbers (SplitMix64) that splits into independent streams by key. What a split or {@link #at}
 * gives depends on the keys alone, never on what was drawn, so one more draw in one place changes nothing elsewhere.
 */
public final class Chance implements UniformRandomProvider {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private final long origin;
    private long state;
    private ZigguratSampler.@Nullable NormalizedGaussian gaussian;

    Chance(long origin) {
        this.origin = origin;
        this.state = origin;
    }

    public static Chance of(long seed, int run) {
        return new Chance(mix(seed + GOLDEN_GAMMA)).split(run);
    }

    public Chance split(long key) {
        return new Chance(combine(origin, key));
    }

    public Chance split(String purpose) {
        // String.hashCode would give "Aa" and "BB" one stream.
        long key = ~origin;
        for (int i = 0; i < purpose.length(); i++) {
            key = combine(key, purpose.charAt(i));
        }
        return split(key);
    }

    @Override
    public long nextLong() {
        state += GOLDEN_GAMMA;
        return mix(state);
    }

    /** Uniform, from 0 up to but not including 1. */
    @Override
    public double nextDouble() {
        return toUnit(nextLong());
    }

    /** What {@link #nextDouble} gives on a fresh stream after this many draws. It leaves the stream as it is. */
    public double at(long index) {
        return toUnit(mix(origin + (index + 1) * GOLDEN_GAMMA));
    }

    /** Normal, with mean 0 and standard deviation 1. */
    public double nextGaussian() {
        if (gaussian == null) {
            gaussian = ZigguratSampler.NormalizedGaussian.of(this);
        }
        return gaussian.sample();
    }

    /** Uniform over the range, both ends included. It takes one draw even where the ends are equal. */
    public long draw(Range range) {
        long width = range.high() - range.low();
        return range.low() + Math.min(width, (long) (nextDouble() * (double) (width + 1)));
    }

    private static long combine(long origin, long key) {
        return mix(mix(origin + GOLDEN_GAMMA) + key * GOLDEN_GAMMA);
    }

    private static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    private static double toUnit(long bits) {
        return (double) (bits >>> 11) * 0x1p-53;
    }
}
