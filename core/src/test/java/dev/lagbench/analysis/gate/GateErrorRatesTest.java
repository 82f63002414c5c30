package dev.lagbench.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.analysis.stats.Synthetic;
import dev.lagbench.measure.Metrics;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GateErrorRatesTest {
    private static Digest timeouts(long seed, long... counts) {
        return Digest.of(
                Synthetic.runs(
                        counts.length,
                        (run, meter) -> meter.of(Metrics.TIMEOUTS).add(counts[run - 1])),
                seed);
    }

    private static Difference perRun(Digest before, Digest after) {
        return Difference.between(before, after, "timeouts", Stat.PER_RUN).orElseThrow();
    }

    /** The differences 10, 20, 30, 40, 50 have a mean of 30 and an error of √50; t(0.975, 4) is 2.776. */
    @Test
    void theSameSeedPairsRunsAndAnotherDoesNot() {
        Digest before = timeouts(1, 100, 300, 500, 700, 900);
        Difference paired = perRun(before, timeouts(1, 110, 320, 530, 740, 950));
        assertThat(paired.change()).isEqualTo(30);
        assertThat(paired.interval(0.95).low()).isCloseTo(30 - 2.776 * Math.sqrt(50), within(0.01));
        assertThat(paired.pValue()).isCloseTo(0.0132, within(0.0001));
        assertThat(perRun(before, timeouts(2, 110, 320, 530, 740, 950)).pValue())
                .isGreaterThan(0.8);
    }

    @Test
    void aRiseFromZeroNeedsMoreThanOneBurstOrAFewEvents() {
        Digest none = timeouts(1, new long[20]);
        long[] counts = new long[20];
        counts[3] = 5000;
        assertThat(perRun(none, timeouts(1, counts)).pValue()).isGreaterThan(0.3);
        Arrays.fill(counts, 1);
        assertThat(perRun(none, timeouts(1, counts)).pValue()).isBetween(2 * Math.pow(0.5, 20), 1e-4);
        assertThat(perRun(timeouts(1, 0, 0, 0), timeouts(1, 1, 1, 1)).pValue()).isGreaterThanOrEqualTo(0.25);
    }

    @Test
    void aShortBaselineMayHaveMissedEveryBurst() {
        long[] counts = new long[40];
        Arrays.fill(counts, 0, 10, 50);
        assertThat(perRun(timeouts(1, new long[5]), timeouts(1, counts)).pValue())
                .isGreaterThan(0.1);
    }

    @Test
    void oneRunBoundsNothing() {
        Difference difference = perRun(timeouts(1, 0), timeouts(1, 1000));
        assertThat(difference.pValue()).isEqualTo(1);
        assertThat(difference.interval(0.95).high()).isInfinite();
    }

    /** So many of each run's 100 presses take 2s, give or take one, and the rest 100ms. */
    private static Digest slow(int share, int extra) {
        return Digest.of(
                Synthetic.runs(20, (run, meter) -> {
                    int slow = share + (run % 2 == 0 ? 1 : -1) + (run == 1 ? extra : 0);
                    for (int press = 0; press < 100; press++) {
                        meter.of(Metrics.CONFIRM_TIME).add(press < slow ? 2_000_000 : 100_000);
                    }
                }),
                1L);
    }

    @Test
    void aPercentileThatJumpsAGapIsJudgedByTheShareBehindIt() {
        Difference barely = Difference.between(slow(5, -1), slow(5, 1), "confirm_time", Stat.P95)
                .orElseThrow();
        assertThat(barely.change()).isCloseTo(1900, within(2.0));
        assertThat(barely.pValue()).isGreaterThan(0.2);
        assertThat(Difference.between(slow(2, 0), slow(12, 0), "confirm_time", Stat.P95)
                        .orElseThrow()
                        .pValue())
                .isLessThan(0.001);
    }

    /** A run has a burst of timeouts with this chance, single corrections, and exponential times that share a scale. */
    private static Baseline drawn(Random random, double bursts, double growth) {
        Statistics statistics = Synthetic.runs(20, (run, meter) -> {
            meter.of(Metrics.COMMANDS).add(1000);
            meter.of(Metrics.TIMEOUTS)
                    .add(random.nextDouble() < bursts ? 1 + (long) (20 * random.nextExponential()) : 0);
            meter.of(Metrics.CORRECTIONS)
                    .add(random.doubles(1000)
                            .filter(draw -> draw < 0.1 * growth)
                            .count());
            double scale = 100 + 50 * random.nextDouble();
            for (int press = 0; press < 30; press++) {
                meter.of(Metrics.CONFIRM_TIME).add((long) (scale * random.nextExponential()));
            }
        });
        return new Baseline("drawn", Map.of(), Digest.of(statistics, random.nextLong()), Map.of(), null);
    }

    private record Entry(Baseline before, Baseline after, List<GatedStatistic> guards) {}

    @Test
    void theGateRarelyFailsByChanceAndCatchesAFifthMore() {
        Random random = new Random(1);
        List<GatedStatistic> guards =
                GatedStatistic.resolve(Synthetic.CATALOG, GatedStatistic.DEFAULT_MARGIN, List.of());
        List<Baseline> usual =
                Stream.generate(() -> drawn(random, 0.15, 1)).limit(300).toList();
        Function<Integer, Entry> reseeded = step -> {
            int one = random.nextInt(300);
            return new Entry(usual.get(one), usual.get((one + 1 + random.nextInt(299)) % 300), guards);
        };
        assertThat(IntStream.range(0, 1000)
                        .filter(i -> fails(List.of(reseeded.apply(i))))
                        .count())
                .isLessThanOrEqualTo(10);
        assertThat(IntStream.range(0, 200)
                        .filter(i -> fails(
                                IntStream.range(0, 30).boxed().map(reseeded).toList()))
                        .count())
                .isLessThanOrEqualTo(2);
        assertThat(IntStream.range(0, 100)
                        .filter(i -> fails(List.of(new Entry(usual.get(i), drawn(random, 0.15, 1.2), guards))))
                        .count())
                .isGreaterThanOrEqualTo(95);
        long covered = IntStream.range(0, 1000)
                .mapToObj(reseeded::apply)
                .map(entry -> Difference.between(
                                entry.before().total(), entry.after().total(), "corrections", Stat.PER_RUN)
                        .orElseThrow()
                        .interval(0.95))
                .filter(interval -> interval.low() <= 0 && interval.high() >= 0)
                .count();
        assertThat(covered).isBetween(930L, 985L);
    }

    private static boolean fails(List<Entry> suite) {
        return suite.stream()
                .anyMatch(each -> !new GateCheck(each.before(), each.after(), each.guards(), false, 0.01 / suite.size())
                        .assess()
                        .passed());
    }

    /** Exponential times with a mean of m have a 95th percentile of m ln 20, which ten samples miss 0.95^10 = 60% of the time. */
    @Test
    void theIntervalOfAPercentileCoversWithFewSamples() {
        Random random = new Random(1);
        double truth = (400 - 100) * Math.log(20);
        long covered = Stream.generate(() -> Difference.between(
                                tenTimes(random, 100_000), tenTimes(random, 400_000), "confirm_time", Stat.P95)
                        .orElseThrow()
                        .interval(0.95))
                .limit(100)
                .filter(interval -> interval.low() <= truth && truth <= interval.high())
                .count();
        assertThat(covered).isGreaterThanOrEqualTo(90);
    }

    private static Digest tenTimes(Random random, double meanMicros) {
        return Digest.of(
                Synthetic.runs(
                        10,
                        (run, meter) ->
                                meter.of(Metrics.CONFIRM_TIME).add((long) (meanMicros * random.nextExponential()))),
                1L);
    }
}
