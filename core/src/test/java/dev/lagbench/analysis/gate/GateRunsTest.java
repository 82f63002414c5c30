package dev.lagbench.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Synthetic;
import dev.lagbench.exec.Warnings;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import dev.lagbench.results.Violation;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many runs the gate plays, and what chance of a false alarm it allows, on runs whose timeouts are made up. */
class GateRunsTest {
    private static final IntUnaryOperator NONE = run -> 0;

    /** So uneven that no number of runs is enough. */
    private static final IntUnaryOperator ONE_BURST = run -> run == 1 ? 1000 : 0;

    /** The number of runs after each time that the gate asked for more. */
    private final List<Integer> played = new ArrayList<>();

    private List<Metric.Counter> guarded = List.of(Metrics.TIMEOUTS);
    private Map<String, Object> settings = Map.of("duration", 60);
    private OptionalInt maxRuns = OptionalInt.empty();
    private int runs = 5;
    private int scenarios = 1;
    private int minutes = 1;
    private int brokenRun;
    private double workPerRun = 1000;
    private boolean repeatable = true;

    private ReportSpec spec(long seed) {
        List<GatedStatistic> guards = guarded.stream()
                .map(counter -> new GatedStatistic(counter, Stat.PER_RUN, 0.05))
                .toList();
        return new ReportSpec(
                "made up",
                settings,
                minutes * 60 * Nanos.SECOND,
                runs,
                seed,
                List.of(),
                Synthetic.CATALOG.all(),
                List.of(),
                guards,
                false,
                repeatable,
                workPerRun,
                new Warnings(List.of()));
    }

    private Results play(int first, int last, IntUnaryOperator timeouts) {
        Results results = Results.NONE;
        for (int run = first; run <= last; run++) {
            Meter meter = new Meter();
            meter.of(Metrics.TIMEOUTS).add(timeouts.applyAsInt(run));
            List<Violation> violations =
                    run == brokenRun ? List.of(new Violation("ends_agree", run, 1, 0, "")) : List.of();
            Tally tally = meter.toTally(Synthetic.CATALOG, minutes * 60_000L);
            results = results.plus(Results.ofRun(run, Map.of("all", tally), violations, Set.of()));
        }
        return results;
    }

    private Gate gate(IntUnaryOperator timeouts) {
        played.clear();
        Gate.Player player = (first, last) -> {
            assertThat(first - 1).isEqualTo(played.isEmpty() ? runs : played.get(played.size() - 1));
            assertThat(last).isGreaterThanOrEqualTo(first);
            played.add(last);
            return play(first, last, timeouts);
        };
        return new Gate(spec(1), play(1, runs, timeouts), player, scenarios, maxRuns);
    }

    /** A baseline on a seed of its own, so that no runs pair up. */
    private Optional<Baseline> stored(int count, IntUnaryOperator timeouts) {
        return Optional.of(Baseline.of(spec(0), play(1, count, timeouts)));
    }

    private static IntUnaryOperator inFirst(int count) {
        return run -> run <= count ? 1 : 0;
    }

    private static boolean passed(Gate.Outcome outcome) {
        return outcome.assessment().orElseThrow().passed();
    }

    /** All of n events fall on one side with a chance of 2^-n, against 0.75% for one scenario and 0.1875% for four. */
    @ParameterizedTest
    @CsvSource({"1, 7, true", "1, 8, false", "4, 9, true", "4, 10, false"})
    void theLastLookHasThreeQuartersOfTheScenariosShareOfOnePercent(int suite, int timeouts, boolean passes) {
        runs = 20;
        scenarios = suite;
        assertThat(passed(gate(inFirst(timeouts)).check(stored(20, NONE)))).isEqualTo(passes);
    }

    /** The first look has 0.125%, which ten events on one side are below. The second has half, and takes eleven. */
    @ParameterizedTest
    @CsvSource({"10, 0, 20", "9, 2, 80", "9, 1, 320"})
    void earlierLooksHalveTheRest(int inTwenty, int later, int stopsAt) {
        runs = 20;
        Gate.Outcome outcome = gate(run -> run <= inTwenty || (run > 20 && run <= 20 + later) ? 1 : 0)
                .check(stored(320, NONE));
        assertThat(outcome.baseline().runs()).isEqualTo(stopsAt);
        assertThat(passed(outcome)).isFalse();
    }

    @Test
    void anOpenQuestionTakesFourTimesTheRunsUpToTheBaselinesAndIsThenAShortfall() {
        Gate.Outcome outcome = gate(ONE_BURST).check(stored(640, ONE_BURST));
        assertThat(played).containsExactly(20, 80, 320, 640);
        assertThat(outcome.shortfall().orElseThrow().available()).isEqualTo(640);

        // A look at over half of the runs would save little.
        gate(ONE_BURST).check(stored(600, ONE_BURST));
        assertThat(played).containsExactly(20, 80, 600);
    }

    @ParameterizedTest
    @CsvSource({"10, true", "30, false"})
    void aPlainAnswerTakesTwentyRuns(int timeouts, boolean passes) {
        Gate.Outcome outcome = gate(run -> timeouts).check(stored(640, run -> 10));
        assertThat(played).containsExactly(20);
        assertThat(passed(outcome)).isEqualTo(passes);
        assertThat(outcome.shortfall()).isEmpty();
    }

    /** The baseline has 640 minutes of play. An update may spend 300 million ticks, or 8 times the five runs. */
    @ParameterizedTest
    @CsvSource({"1, 3e7, , 640", "4, 3e7, , 160", "64, 3e7, , 40", "4, 1e6, , 300", "1, 1e6, 50, 50", "1, 1e6, 900, 640"
    })
    void aCheckPlaysNoLongerThanItsBaselineDidUnlessThatIsCheap(int length, double work, Integer most, int expected) {
        Optional<Baseline> before = stored(640, ONE_BURST);
        minutes = length;
        workPerRun = work;
        maxRuns = most == null ? OptionalInt.empty() : OptionalInt.of(most);
        assertThat(gate(ONE_BURST).check(before).baseline().runs()).isEqualTo(expected);
    }

    /** Five runs meet a timeout in every run more than four times, and one in every other run too seldom. */
    @ParameterizedTest
    @CsvSource({"1, duration, true", "1, name, true", "1, tick_rate, false", "2, duration, false"})
    void identicalRunsSettleItOnlyIfPlayIsUnchangedAndTheyMetTheFault(int every, String key, boolean settled) {
        // Shifted after each round of batches, so that all batches get their share.
        IntUnaryOperator timeouts = run -> (run + (run - 1) / Batches.MOST) % every == 0 ? 1 : 0;
        Baseline before = gate(timeouts).update(Optional.empty()).baseline();
        settings = new HashMap<>(settings);
        settings.put(key, 60);
        assertThat(passed(gate(timeouts).check(Optional.of(before)))).isTrue();
        assertThat(played.isEmpty()).isEqualTo(settled);
    }

    @Test
    void aBrokenInvariantEndsThePlayAndIsKept() {
        Optional<Baseline> before = stored(640, ONE_BURST);
        brokenRun = 50;
        assertThat(gate(ONE_BURST).check(before).violations())
                .extracting(Violation::run)
                .containsExactly(50);
        assertThat(played).containsExactly(20, 80);
        assertThat(gate(ONE_BURST).update(before).violations())
                .extracting(Violation::run)
                .containsExactly(50);
        assertThat(played).containsExactly(20, 80);
    }

    /**
     * With one timeout in every run, a rise of r takes 43.3 / r runs, in forties: 80 for a doubling and 240 for a fifth.
     * The latter is sought within 30 million ticks, and the former within 300 million or 8 times the five runs.
     */
    @ParameterizedTest
    @CsvSource({"1000, 240", "2e5, 120", "1e6, 80", "5e6, 60", "3e7, 40"})
    void anUpdatePlaysWhatItNeedsAndCanAfford(double work, int expected) {
        workPerRun = work;
        assertThat(gate(run -> 1).update(Optional.empty()).baseline().runs()).isEqualTo(expected);
        assertThat(played).startsWith(20, Math.min(80, expected));
    }

    /**
     * Twenty timeouts in one of 20 runs need 60 (t + 2.708)^2 runs, in forties. At 39 degrees of freedom, Student's t is
     * 3.873 for 1% / 30 * 0.75 * 0.8, 4.105 for half of that, and 4.630 for a tenth.
     */
    @ParameterizedTest
    @CsvSource({"1, 1, 2600", "30, 1, 2600", "30, 2, 2800", "300, 1, 3240"})
    void anUpdateIsSizedForASuiteOfThirtyOrMore(int suite, int guards, int needed) {
        runs = 20;
        maxRuns = OptionalInt.of(20);
        scenarios = suite;
        guarded = List.of(Metrics.TIMEOUTS, Metrics.SNAPS).subList(0, guards);
        GatePower.Shortfall shortfall = gate(run -> run == 1 ? 20 : 0)
                .update(Optional.empty())
                .shortfall()
                .orElseThrow();
        assertThat(List.of(shortfall.needed(), shortfall.available())).containsExactly(needed, 20);
    }

    @Test
    void noMoreIsPlayedWithNoBaselineInRealTimeOrWithNothingGated() {
        assertThat(gate(ONE_BURST).check(Optional.empty()).assessment()).isEmpty();
        assertThat(played).isEmpty();
        repeatable = false;
        assertThat(gate(ONE_BURST).update(Optional.empty()).baseline().runs()).isEqualTo(5);
        repeatable = true;
        guarded = List.of();
        assertThat(gate(ONE_BURST).update(Optional.empty()).baseline().runs()).isEqualTo(5);
    }
}
