package dev.lagbench.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.measure.Metrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatioTest {
    @Test
    void takesItsMomentsFromTheResiduals() {
        Statistics statistics = Synthetic.runs(4, (run, meter) -> {
            meter.of(Metrics.COMMANDS).add(100);
            meter.of(Metrics.TIMEOUTS).add(run == 4 ? 40 : 0);
        });
        // They are -10, -10, -10 and 30: the squares add up to 1,200 and the cubes to 24,000.
        Ratio ratio =
                Ratio.share(statistics.batches(), batch -> batch.count("timeouts"), batch -> batch.count("commands"));
        assertThat(ratio).isEqualTo(new Ratio(40, 400, 1600, 20, true, 4));
        assertThat(ratio.over(12)).isEqualTo(new Ratio(120, 1200, 4800, 20, true, 12));
    }

    /** Each end d away from a sum of 100 solves d² = t²(variance + slope·d), where t(0.975, 4) is 2.776. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # Single events; then ten bursts of 10, whose 9 beyond the first are raised by 2/10.
            100,  0,   false, 0,    1
            1000, 0,   false, 0,    11.8
            # A skew either way.
            100,  30,  false, 0,    30
            50,   -5,  false, 5,    0.5
            # The 50 misses come in 25 bursts of 2.
            100,  0,   true,  1.08, 0
            """)
    void widensOnTheSideWhereTheVarianceGrows(double variance, double skew, boolean bounded, double down, double up) {
        Ratio ratio = new Ratio(100, 150, variance, skew, bounded, 5);
        double below = 100 - 150 * ratio.ofEvents().low();
        double above = 150 * ratio.ofEvents().high() - 100;
        assertThat(below * below).isCloseTo(2.776 * 2.776 * (variance + down * below), withinPercentage(0.01));
        assertThat(above * above).isCloseTo(2.776 * 2.776 * (variance + up * above), withinPercentage(0.01));
        assertThat(ratio.ofAmounts()).isEqualTo(ratio.ofEvents());
        assertThat(ratio.ofEvents().low()).isLessThan(ratio.ofEvents().high());
    }

    @Test
    void aShareStopsShortOfAllUnlessItIsAll() {
        assertThat(new Ratio(99, 100, 1, 0, true, 5).ofEvents().high())
                .isCloseTo(1 + Math.log(0.975) / 100, within(1e-6));
        Interval all = new Ratio(100, 100, 0, 0, true, 5).ofEvents();
        assertThat(all.high()).isEqualTo(1);
        assertThat(all.low()).isCloseTo(1 + Math.log(0.025) / 100, within(1e-5));
    }
}
