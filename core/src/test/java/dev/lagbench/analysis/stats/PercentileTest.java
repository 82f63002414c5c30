package dev.lagbench.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.measure.Metrics;
import java.util.Collections;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

class PercentileTest {
    // From a table of Student's t with four degrees of freedom.
    private static final double T_975 = 2.776;
    private static final double T_95 = 2.132;

    /** The two have a correlation of 0.8. */
    private static final Series SHARE = share(1L, 2L, 3L, 4L, 5L);

    private static final Series LIKE_SHARE = share(2L, 1L, 4L, 3L, 5L);

    private static Series share(Long... above) {
        return Series.of(List.of(above), Collections.nCopies(above.length, 100L), 1);
    }

    /** Ten runs of 100 samples, each given by its run and its place, both from 0. */
    private static Percentile of(Stat stat, IntBinaryOperator sample) {
        Statistics statistics = Synthetic.runs(10, (run, meter) -> {
            for (int i = 0; i < 100; i++) {
                meter.of(Metrics.CONFIRM_TIME).add(sample.applyAsInt(run - 1, i));
            }
        });
        return Digest.of(statistics, 1L).percentile("confirm_time", stat).orElseThrow();
    }

    /** A percentile whose error is normal. */
    private static Percentile normal(long value, long error, long max) {
        return new Percentile(value, max, List.of(), roundValues(value, -error), roundValues(value, error));
    }

    private static List<Long> roundValues(long value, long error) {
        return Percentile.RUNGS.stream()
                .map(rung -> value + Math.round(rung * (double) error))
                .toList();
    }

    private static PercentileContrast rise(boolean paired) {
        return new PercentileContrast(normal(2000, 30, 9000), SHARE, normal(2190, 40, 9000), LIKE_SHARE, paired);
    }

    @Test
    void samplesSpreadEvenlyOverRunsHaveTheBinomialError() {
        Percentile p90 = of(Stat.P90, (run, i) -> 10 * i + run + 1);
        double error = Math.sqrt(1000 * 0.9 * 0.1);
        assertThat(p90.value()).isEqualTo(900);
        assertThat(p90.at(6)).isCloseTo(900 + 6 * error, within(1.0));
        assertThat(p90.at(-6)).isCloseTo(900 - 6 * error - (36 - 1) * 0.8 / 3, within(1.0));
        assertThat(p90.at(12)).as("past the last sample").isInfinite();
    }

    @Test
    void samplesThatClumpByRunTellAsMuchAsTheRuns() {
        // Five runs lie wholly above the median and five below, so the share above has an error of 0.5 / √9.
        Percentile median = of(Stat.P50, (run, i) -> 100 * run + i + 1);
        assertThat(median.at(1)).isCloseTo(500 + 1000.0 / 6, within(1.0));
        assertThat(median.at(-1)).isCloseTo(500 - 1000.0 / 6, within(1.5));
    }

    @Test
    void betweenRungsTheValueIsInterpolated() {
        Percentile percentile = normal(2000, 30, 9000);
        assertThat(percentile.at(4.5)).isEqualTo(2135);
        assertThat(percentile.at(-0.25)).isEqualTo(1992.5);
        assertThat(percentile.at(-41)).isZero();
    }

    @Test
    void theErrorsOfTwoPercentilesAddInSquares() {
        // 30 and 40 make 50, and the histogram blurs a thousandth.
        double blur = 2.19;
        assertThat(rise(false).bounds(0.025).low()).isCloseTo(190 - T_975 * 50 - blur, within(0.5));
        assertThat(rise(false).bounds(0.025).high()).isCloseTo(190 + T_975 * 50 + blur, within(0.5));
        assertThat(rise(true).smallestRise(0.025)).isCloseTo((T_975 + T_95) * 50 + 2 * blur, within(0.5));
        // The rise is 3.756 errors, and t(0.99, 4) is 3.747.
        assertThat(rise(false).tail()).isCloseTo(0.01, within(0.0002));
    }

    @Test
    void pairingTakesOutWhatTheErrorsShare() {
        double error = Math.sqrt(30 * 30 + 40 * 40 - 2 * 0.8 * 30 * 40);
        assertThat(rise(true).bounds(0.025).low()).isCloseTo(190 - T_975 * error - 2.19, within(0.5));
    }

    @Test
    void onlyASideWithAboutAsManySamplesIsBoundedByItsLargest() {
        Percentile unbounded = new Percentile(2000, 2000, List.of(), roundValues(2000, -30), List.of());
        Percentile higher = normal(2152, 40, 9000);
        Series fewer = Series.of(List.of(1L, 2L, 3L, 4L, 5L), Collections.nCopies(5, 70L), 1);
        // (152 - 2.152) / 40 is 3.746.
        assertThat(new PercentileContrast(unbounded, SHARE, higher, SHARE, false).tail())
                .isCloseTo(0.01, within(0.0002));
        assertThat(new PercentileContrast(unbounded, fewer, higher, SHARE, false).tail())
                .isEqualTo(0.5);
    }
}
