package dev.lagbench.analysis.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Samples;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How often the intervals hold a true value that is known from arithmetic. */
class CoverageTest {
    private static final int TRIALS = 2000;
    /** Four standard errors below 95%. */
    private static final double LEAST = 0.93;

    private final SplittableRandom random = new SplittableRandom(1);

    private double coverage(int runs, Metric metric, Stat stat, double truth, Consumer<Meter> play) {
        int covered = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Interval interval = Synthetic.runs(runs, (run, meter) -> play.accept(meter))
                    .interval(metric, stat)
                    .orElseThrow();
            covered += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
        }
        return (double) covered / TRIALS;
    }

    /** Bursts come independently, and their sizes are geometric. */
    private long events(double bursts, double meanSize) {
        UniformRandomProvider source = random::nextLong;
        long events = 0;
        for (int left = PoissonSampler.of(source, bursts).sample(); left > 0; left--) {
            do {
                events++;
            } while (random.nextDouble() > 1 / meanSize);
        }
        return events;
    }

    @ParameterizedTest
    @CsvSource({"20, 1, 1", "20, 4, 1", "20, 10, 1", "20, 5, 20", "20, 10, 20", "20, 40, 20", "3, 10, 20", "100, 10, 20"
    })
    void rareAndBurstyCounts(int runs, double burstsInAll, double size) {
        double perRun = burstsInAll / runs;
        assertThat(coverage(
                        runs,
                        Metrics.TIMEOUTS,
                        Stat.PER_MINUTE,
                        perRun * size,
                        meter -> meter.of(Metrics.TIMEOUTS).add(events(perRun, size))))
                .isGreaterThan(LEAST);
    }

    /** The documented limit: 5% of trials see no burst at all, and as many again see only a small one. */
    @Test
    void threeBurstsAreTooFewToTellTheirSize() {
        assertThat(coverage(
                        20,
                        Metrics.TIMEOUTS,
                        Stat.PER_MINUTE,
                        3,
                        meter -> meter.of(Metrics.TIMEOUTS).add(events(0.15, 20))))
                .isBetween(0.85, 0.95);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 20, 50})
    void commonEventsAreNotCoveredByBeingWide(int runs) {
        assertThat(coverage(runs, Metrics.TIMEOUTS, Stat.RATE, 0.3, meter -> {
                    int commands = random.nextInt(50, 150);
                    meter.of(Metrics.COMMANDS).add(commands);
                    meter.of(Metrics.TIMEOUTS)
                            .add(random.doubles(commands)
                                    .filter(draw -> draw < 0.3)
                                    .count());
                }))
                .isBetween(LEAST, 0.98);
    }

    @Test
    void aRateThatRarelyDipsBelowAll() {
        assertThat(coverage(20, Metrics.TIMEOUTS, Stat.RATE, 0.99, meter -> {
                    meter.of(Metrics.COMMANDS).add(1000);
                    meter.of(Metrics.TIMEOUTS).add(1000 - events(0.5, 20));
                }))
                .isGreaterThan(LEAST);
    }

    @Test
    void runsThatMostlyAgree() {
        assertThat(coverage(
                        20,
                        Metrics.TIMEOUTS,
                        Stat.PER_RUN,
                        29.95,
                        meter -> meter.of(Metrics.TIMEOUTS).add(random.nextInt(20) == 0 ? 29 : 30)))
                .isGreaterThan(LEAST);
    }

    /** Exponential times with a mean of 100ms, each repeated as in a burst. A percentile p is -100 ln(1 - p). */
    @ParameterizedTest
    @CsvSource({"MEAN, 100", "SD, 100", "P50, 69.3", "P95, 300", "P99, 461", "P99_9, 691"})
    void histogramsWithBursts(Stat stat, double truth) {
        assertThat(coverage(20, Metrics.CONFIRM_TIME, stat, truth, meter -> {
                    Samples samples = meter.of(Metrics.CONFIRM_TIME);
                    for (int burst = 0; burst < 30; burst++) {
                        long micros = Math.round(-100_000 * Math.log(1 - random.nextDouble()));
                        for (int repeat = random.nextInt(1, 10); repeat > 0; repeat--) {
                            samples.add(micros);
                        }
                    }
                }))
                .isGreaterThan(LEAST);
    }
}
