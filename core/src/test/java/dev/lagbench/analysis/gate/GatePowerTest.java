package dev.lagbench.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Synthetic;
import dev.lagbench.measure.Metrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatePowerTest {
    /** Of 20 runs, with so many timeouts by turns. */
    private static GatePower power(int even, int odd, double margin) {
        Digest baseline = Digest.of(
                Synthetic.runs(20, (run, meter) -> meter.of(Metrics.TIMEOUTS).add(run % 2 == 0 ? even : odd)), 1L);
        return GatePower.of(new GatedStatistic(Metrics.TIMEOUTS, Stat.PER_RUN, margin), baseline)
                .orElseThrow();
    }

    /** A doubling is required and a fifth is wanted, or twice the margin, but never less than half an event in a run. */
    @ParameterizedTest
    @CsvSource({"10, 0.05, 10, 2", "10, 0.25, 10, 5", "10, 1.5, 30, 30", "0, 0.05, 0.5, 0.5"})
    void theRiseToCatchFollowsTheBaselineAndTheMargin(int timeouts, double margin, double required, double wanted) {
        GatePower power = power(timeouts, timeouts, margin);
        assertThat(power.requiredRise()).isCloseTo(required, within(1e-9));
        assertThat(power.wantedRise()).isCloseTo(wanted, within(1e-9));
    }

    /** Student's t is 2.708 for 0.5% at the 39 degrees of freedom of 40 batches, and runs come in forties. */
    @Test
    void theRunsFollowTheSpreadAndTheRise() {
        // 5.416^2 / 0.1 = 293.
        assertThat(power(10, 10, 0.05).runsFor(0.1, 0.005)).isEqualTo(320);
        // 5.416^2 * (2 * 80 / 19 + 0.5) / 0.5^2 = 1047.
        assertThat(power(8, 12, 0.05).runsFor(0.5, 0.005)).isEqualTo(1080);
    }

    @Test
    void aFaultShowsOnceItHasHappenedFourTimes() {
        assertThat(power(1, 0, 0.05).showsIn(7)).isFalse();
        assertThat(power(1, 0, 0.05).showsIn(8)).isTrue();
    }
}
