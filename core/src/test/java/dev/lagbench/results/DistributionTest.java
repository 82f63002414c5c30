package dev.lagbench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void agreesWithHdrHistogram(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long[] values = LongStream.generate(() -> random.nextLong(1L << random.nextInt(1, seed * 8)))
                .limit(1000L * seed)
                .toArray();
        Histogram reference = new Histogram(3);
        Arrays.stream(values).forEach(reference::recordValue);
        Distribution distribution = Distribution.of(values);

        assertThat(distribution.toHdr()).isEqualTo(reference);
        assertThat(distribution.mean()).isCloseTo(reference.getMean(), withinPercentage(1e-9));
        assertThat(distribution.sd()).isCloseTo(reference.getStdDeviation(), withinPercentage(1e-9));
        for (double percent : new double[] {0, 50, 90, 95, 99, 100}) {
            long expected = reference.getValueAtPercentile(percent);
            assertThat(distribution.quantile(percent / 100)).isEqualTo(reference.medianEquivalentValue(expected));
            assertThat(distribution.countAbove(expected))
                    .isEqualTo(values.length - reference.getCountBetweenValues(0, expected));
        }
    }

    @Test
    void aPercentileThatFallsOnASampleIsThatSample() {
        Distribution thousand = Distribution.of(LongStream.rangeClosed(1, 1000).toArray());
        assertThat(Stream.of(0.5, 0.9, 0.95, 0.99, 0.999).map(thousand::quantile))
                .containsExactly(500L, 900L, 950L, 990L, 999L);
    }

    @Test
    void aValueReadsBackWithinOnePartIn2048() {
        new SplittableRandom(1)
                .longs(10_000, 0, 1L << 40)
                .forEach(value -> assertThat(Distribution.asRecorded(value)).isCloseTo(value, within(value / 2048)));
    }

    @Test
    void valuesOutOfRangeAreKeptAtTheEnds() {
        Distribution ends = Distribution.of(-5, Long.MAX_VALUE);
        assertThat(ends.quantile(0)).isZero();
        assertThat(ends.quantile(1)).isGreaterThan(1L << 49);
    }

    @Test
    void addingIsRecordingTogether() {
        assertThat(Distribution.of(1, 70_000, 5)
                        .plus(Distribution.of(5, 9_000_000))
                        .plus(Distribution.EMPTY))
                .isEqualTo(Distribution.of(1, 5, 5, 70_000, 9_000_000));
    }
}
