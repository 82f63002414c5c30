package dev.lagbench.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class SumContrastTest {
    // From a table of Student's t with two degrees of freedom.
    private static final double T_975 = 4.303;
    private static final double T_95 = 2.920;

    /** The variances of these two means are 400/3 and 900/3. */
    private static final Series HUNDRED = runs(80L, 100L, 120L);

    private static final Series TWO_HUNDRED = runs(170L, 200L, 230L);

    private static Series runs(Long... counts) {
        return Series.of(List.of(counts), Collections.nCopies(counts.length, 1L), 1);
    }

    private static void assertReach(double reach, double t, double variance, double slope) {
        assertThat(reach).isPositive();
        assertThat(reach * reach).isCloseTo(t * t * (variance + slope * reach), withinPercentage(0.01));
    }

    @Test
    void aRatioVariesByItsResidualsOverTheBatchesThatMeasuredSomething() {
        // The residuals are -1, 0 and 1, and the base is half of 6.
        Series series = Series.of(List.of(1L, 4L, 0L, 7L), List.of(1L, 2L, 0L, 3L), 0.5);
        assertThat(series.value()).isEqualTo(4);
        assertThat(series.variance()).isCloseTo(2 * 1.5 / 9, within(1e-12));
    }

    @Test
    void meansGetStudentsIntervalAndPower() {
        SumContrast means = new SumContrast(HUNDRED, TWO_HUNDRED, false, false);
        double error = Math.sqrt(1300.0 / 3);
        assertThat(means.bounds(0.025).low()).isCloseTo(100 - T_975 * error, within(0.01));
        assertThat(means.bounds(0.025).high()).isCloseTo(100 + T_975 * error, within(0.01));
        assertThat(means.smallestRise(0.025)).isCloseTo((T_975 + T_95) * error, within(0.01));
    }

    @Test
    void countsReachFurtherAwayFromZeroByTheSizeOfABurst() {
        double variance = 1300.0 / 3;
        double burst = variance / 300;
        SumContrast rise = new SumContrast(HUNDRED, TWO_HUNDRED, false, true);
        Interval bounds = rise.bounds(0.025);
        assertReach(100 - bounds.low(), T_975, variance, 0);
        assertReach(bounds.high() - 100, T_975, variance, burst);
        assertReach(rise.smallestRise(0.025), T_975 + T_95, variance, burst);
        assertThat(new SumContrast(TWO_HUNDRED, HUNDRED, false, true).bounds(0.025))
                .isEqualTo(new Interval(-bounds.high(), -bounds.low()));
    }

    @Test
    void pairedCountsVaryAsTheirDifferencesDo() {
        // They are 90, 100 and 110.
        Interval bounds = new SumContrast(HUNDRED, TWO_HUNDRED, true, true).bounds(0.025);
        assertReach(100 - bounds.low(), T_975, 100.0 / 3, 0);
        assertReach(bounds.high() - 100, T_975, 100.0 / 3, 1.0 / 3);
    }

    @Test
    void equalRunsMayHaveMissedThreeBursts() {
        SumContrast same = new SumContrast(HUNDRED, HUNDRED, true, true);
        double burst = 800.0 / 3 / 200;
        assertThat(same.bounds(0.025).high()).isCloseTo(Math.log(20) * burst, within(1e-9));
        assertThat(same.tail()).isEqualTo(0.5);
    }

    @Test
    void aShortSideVariesAsBothDoTogether() {
        // The variances of the sums are 16 and 1,600. With one degree of freedom, t is Cauchy's distribution.
        double t = (10 - 6) / Math.sqrt(1616.0 / (2 * 4));
        assertThat(new SumContrast(runs(4L, 8L), runs(0L, 0L, 0L, 40L), false, false).tail())
                .isCloseTo(0.5 - Math.atan(t) / Math.PI, within(1e-4));
    }

    @Test
    void runsThatAgreeByLuckAreNoSurerThanTheirEventsAllow() {
        Series none = runs(0L, 0L, 0L);
        SumContrast three = new SumContrast(none, runs(1L, 1L, 1L), true, true);
        assertThat(three.tail()).isCloseTo(1.0 / 8, within(1e-9));
        assertThat(three.bounds(1.0 / 16).low()).isCloseTo(1 - 4.0 / 3, within(1e-9));
        // Half the Poisson variance of 30 events makes t² 60, and with two degrees its tail is (1 - t / √(t² + 2)) / 2.
        assertThat(new SumContrast(none, runs(10L, 10L, 10L), true, true).tail())
                .isCloseTo((1 - Math.sqrt(60.0 / 62)) / 2, within(1e-5));
    }
}
