package dev.lagbench.analysis.expect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.analysis.stats.Synthetic;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JudgeTest {
    /** Runs of 100 commands with 8 and 12 timeouts by turns, and input delays of 1ms to 100ms. */
    private static Statistics alternating(int runs) {
        return Synthetic.runs(runs, (run, meter) -> {
            meter.of(Metrics.COMMANDS).add(100);
            meter.of(Metrics.TIMEOUTS).add(run % 2 == 0 ? 8 : 12);
            IntStream.rangeClosed(1, 100)
                    .forEach(ms -> meter.of(Metrics.INPUT_DELAY).addNanos(ms * Nanos.MILLI));
        });
    }

    private static Judgement judge(String line, Statistics statistics) {
        return Judge.judge(Synthetic.line(line), statistics);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            timeouts.rate < 20%,             true,  true
            timeouts.rate < 10.5%,           true,  false
            timeouts.rate <= 10%,            true,  false
            timeouts.rate < 10%,             false, false
            timeouts.per_minute > 8,         true,  true
            timeouts == 200,                 true,  false
            corrections == 0,                true,  false
            corrections.per_minute < 0.19,   true,  true
            corrections.per_minute < 0.18,   true,  false
            snaps.rate < 50%,                false, false
            input_delay.p50 == 50ms,         true,  false
            input_delay.p50 < 55ms,          true,  true
            input_delay.p99.9 < 1s,          true,  false
            input_delay.max <= 100ms,        true,  false
            input_delay.max > 99ms,          true,  true
            input_delay.min < 2ms,           true,  true
            input_delay.min > 1ms,           false, false
            error.p95 < 1cm,                 false, false
            replay_depth.p95 < 3 ticks,      true,  false
            error.p95 > 1cm,                 false, false
            error.count == 0,                true,  false
            """)
    void passesAndProves(String line, boolean passed, boolean proven) {
        Judgement judgement = judge(line, alternating(20));
        assertThat(List.of(judgement.passed(), judgement.proven())).containsExactly(passed, proven);
    }

    @Test
    void anEvenSpreadGivesStudentsInterval() {
        // Each run is 2 from the mean, and t is 2.093 at 19 degrees of freedom.
        double reach = 2.093 * Math.sqrt(4.0 / 19) / 100;
        Interval interval =
                alternating(20).interval(Metrics.TIMEOUTS, Stat.RATE).orElseThrow();
        assertThat(interval.low()).isCloseTo(0.1 - reach, within(1e-6));
        assertThat(interval.high()).isBetween(0.1 + reach, 0.1 + 1.1 * reach);
    }

    @Test
    void aCountOfZeroHasPoissonsUpperBound() {
        Interval interval =
                alternating(20).interval(Metrics.CORRECTIONS, Stat.COUNT).orElseThrow();
        assertThat(interval.low()).isZero();
        assertThat(interval.high()).isCloseTo(-Math.log(0.025), within(0.001));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # Runs with a standard deviation of 2.05%, and 0.3% to spare: (2.02 * 2.05 / 0.3)^2 = 191.
            timeouts.rate < 10.3%,         200
            # 3.689 unseen events in 369 minutes.
            corrections.per_minute < 0.01, 370
            # 3.689 unseen samples are 0.1% of 3,689.
            input_delay.p99.9 < 1s,        37
            input_delay.max < 1s,          59
            """)
    void saysHowManyRunsWouldProveIt(String line, int runs) {
        assertThat(judge(line, alternating(20)).runsToProve()).hasValue(runs);
    }

    @Test
    void oneRunHasNoIntervalAndProvesNothing() {
        Judgement judgement = judge("timeouts.rate < 90%", alternating(1));
        assertThat(judgement.passed()).isTrue();
        assertThat(judgement.proven()).isFalse();
        assertThat(judgement.interval()).isEmpty();
    }

    /** Three corrections, however shallow, are too few to bound a percentile, but they are no worse than none. */
    @ParameterizedTest
    @CsvSource({"0, 58, false", "0, 59, true", "3, 58, false", "3, 59, true"})
    void theSizeOfARareFaultIsProvenOnceEnoughRunsKeepIt(int corrections, int runs, boolean proven) {
        Statistics rare = Synthetic.runs(runs, (run, meter) -> {
            if (run <= corrections) {
                meter.of(Metrics.CORRECTIONS).increment();
                meter.of(Metrics.REPLAY_DEPTH).addTicks(2);
            }
        });
        Judgement judgement = judge("replay_depth.p95 < 3 ticks", rare);
        assertThat(List.of(judgement.passed(), judgement.proven())).containsExactly(true, proven);
    }

    @Test
    void aFaultThatHappenedAndHasNoSizeWasNotMeasured() {
        Statistics unsized =
                Synthetic.runs(3, (run, meter) -> meter.of(Metrics.CORRECTIONS).increment());
        assertThat(judge("replay_depth.p95 < 3 ticks", unsized).passed()).isFalse();
    }

    @Test
    void anEmptyHistogramSaysSo() {
        assertThat(judge("error.max < 1cm", alternating(2)).note()).contains("no samples");
    }

    @ParameterizedTest
    @ValueSource(strings = {"corrections == 0", "corrections.drift.per_run < 9", "snaps < 9"})
    void correctionsOfAnUnreachedPlayerWereNotMeasured(String line) {
        Statistics unreached =
                Synthetic.runs(3, (run, meter) -> meter.of(Metrics.UNREACHED).add(run / 3));
        assertThat(judge(line, unreached).passed()).isFalse();
        assertThat(judge(line, unreached).note()).contains("no snapshot reached");
        assertThat(judge(line, alternating(3)).passed()).isTrue();
    }

    @Test
    void aHistogramIsJudgedAsItIsShown() {
        Statistics flat =
                Synthetic.runs(2, (run, meter) -> meter.of(Metrics.CONFIRM_TIME).addNanos(2 * Nanos.SECOND));
        assertThat(judge("confirm_time.max == 2s", flat).passed()).isTrue();
    }

    /** Of 100 presses in each run, those that do not time out are confirmed in 10ms. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            confirm_time.p95 < 1s,  1,  true,  true,  false
            confirm_time.p95 < 1s,  5,  true,  false, false
            confirm_time.p95 < 1s,  20, false, false, true
            confirm_time.mean < 1s, 20, true,  true,  false
            confirm_time.mean < 1s, 70, false, false, true
            confirm_time.min < 1s,  70, true,  true,  false
            confirm_time.p95 > 1ms, 70, true,  true,  false
            confirm_time.p95 < 5ms, 1,  false, false, true
            """)
    void aPressThatTimedOutIsSlowerThanAnyLimit(
            String line, int timeouts, boolean passed, boolean proven, boolean refuted) {
        Judgement judgement = judge(line, Synthetic.runs(20, (run, meter) -> {
            meter.of(Metrics.TIMEOUTS).add(timeouts);
            IntStream.range(timeouts, 100)
                    .forEach(press -> meter.of(Metrics.CONFIRM_TIME).addNanos(10 * Nanos.MILLI));
        }));
        assertThat(List.of(judgement.passed(), judgement.proven(), judgement.refuted()))
                .containsExactly(passed, proven, refuted);
    }

    /** The rate is 10%, give or take 1%. */
    @ParameterizedTest
    @CsvSource({"< 9.5%, false", "< 8%, true", ">= 10.5%, false", ">= 12%, true"})
    void aFailureIsRefutedOnlyIfItsWholeIntervalFails(String bound, boolean refuted) {
        Judgement judgement = judge("timeouts.rate " + bound, alternating(20));
        assertThat(List.of(judgement.passed(), judgement.refuted())).containsExactly(false, refuted);
    }

    /** Neither 3% is past the 95th percentile alone, but together they are. */
    @Test
    void slowPressesAndThoseThatTimedOutAddUp() {
        Judgement judgement = judge("confirm_time.p95 < 1s", Synthetic.runs(20, (run, meter) -> {
            meter.of(Metrics.TIMEOUTS).add(3);
            IntStream.range(0, 97)
                    .forEach(press ->
                            meter.of(Metrics.CONFIRM_TIME).addNanos(press < 3 ? 2 * Nanos.SECOND : Nanos.MILLI));
        }));
        assertThat(judgement.passed()).isFalse();
        assertThat(judgement.note()).endsWith("% of the presses timed out or took longer");
    }
}
