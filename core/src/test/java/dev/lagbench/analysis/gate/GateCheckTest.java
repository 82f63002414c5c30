package dev.lagbench.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Synthetic;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.settings.Nanos;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateCheckTest {
    private static final int RUNS = 20;
    private static final Metric.Counter ACK_LOST = TimeoutCause.ACK_LOST.counter();
    private static final Metric.Counter REQUEST_LOST = TimeoutCause.REQUEST_LOST.counter();
    private static final List<GatedStatistic> GUARDS = List.of(
            new GatedStatistic(Metrics.TIMEOUTS, Stat.PER_RUN, 0.05),
            new GatedStatistic(Metrics.ROLLBACKS, Stat.PER_RUN, 0.05),
            new GatedStatistic(Metrics.SNAPS, Stat.PER_RUN, 0.05));

    /** Runs of a minute that each count the same, with 10,000 presses and packets unless those are given. */
    private static Digest each(Map<Metric.Counter, Integer> counts) {
        Map<Metric.Counter, Integer> all = new HashMap<>(
                Map.of(Metrics.COMMANDS, 10_000, Metrics.UP.packets(), 10_000, Metrics.DOWN.packets(), 10_000));
        all.putAll(counts);
        Map<String, Digest.Counts> counters = new HashMap<>();
        all.forEach((counter, count) ->
                counters.put(counter.name(), new Digest.Counts(counter, Collections.nCopies(RUNS, (long) count))));
        return new Digest(1L, Collections.nCopies(RUNS, 1L), RUNS, counters, Map.of(), Set.of());
    }

    private static Baseline baseline(Digest total, Map<String, Digest> groups) {
        return new Baseline("even", Map.of(), total, groups, null);
    }

    private static Assessment judge(Baseline before, Baseline after) {
        return new GateCheck(before, after, GUARDS, false, 0.01).assess();
    }

    /** One timeout in each of so many runs. */
    private static Digest rare(int timeouts) {
        return Digest.of(
                Synthetic.runs(RUNS, (run, meter) -> meter.of(Metrics.TIMEOUTS).add(run <= timeouts ? 1 : 0)), 1L);
    }

    private static String blamed(Metric metric, Map<Metric.Counter, Integer> from, Map<Metric.Counter, Integer> to) {
        return new RegressionCause(each(from), each(to), null)
                .of(metric)
                .map(cause -> cause.guard().metric().name())
                .orElse("nothing");
    }

    @ParameterizedTest
    @CsvSource({"1050, 0, 0", "1051, 1, 0", "950, 0, 0", "949, 0, 1"})
    void aSureChangeCountsOnlyPastTheMargin(int after, int regressions, int improvements) {
        Assessment found = judge(
                baseline(each(Map.of(Metrics.TIMEOUTS, 1000)), Map.of()),
                baseline(each(Map.of(Metrics.TIMEOUTS, after)), Map.of()));
        assertThat(found.regressions()).hasSize(regressions);
        assertThat(found.improvements()).hasSize(improvements);
        assertThat(found.sensitivity()).extracting(Assessment.Sensitivity::rise).containsExactly(50.0);
    }

    /** Seven events on one side have a chance of 1 in 128, and six of 1 in 64. */
    @ParameterizedTest
    @CsvSource({"6, 0", "7, 1"})
    void aLoneStatisticHasTheWholeOnePercentOnOneSide(int timeouts, int regressions) {
        assertThat(judge(baseline(rare(0), Map.of()), baseline(rare(timeouts), Map.of()))
                        .regressions())
                .hasSize(regressions);
    }

    /** Two groups have 0.1% each: ten events on one side have a chance of 1 in 1,024, and nine of 1 in 512. */
    @ParameterizedTest
    @CsvSource({"9, 0", "10, 2"})
    void groupsShareAFifthOfTheChance(int timeouts, int regressions) {
        assertThat(judge(
                                baseline(rare(0), Map.of("a", rare(0), "b", rare(0))),
                                baseline(rare(0), Map.of("a", rare(timeouts), "b", rare(timeouts))))
                        .regressions())
                .hasSize(regressions);
    }

    @Test
    void theTotalsThatAreNotZeroSplitTheRest() {
        Digest digest = each(Map.of(Metrics.TIMEOUTS, 2, Metrics.ROLLBACKS, 2, Metrics.SNAPS, 0));
        Difference difference = GUARDS.get(0).between(digest, digest).orElseThrow();
        Baseline alone = baseline(digest, Map.of());
        Baseline grouped = baseline(digest, Map.of("a", digest, "b", digest));
        assertThat(judge(alone, alone).sensitivity().get(0).rise()).isEqualTo(difference.smallestRise(0.01 / 2));
        assertThat(judge(grouped, grouped).sensitivity().get(0).rise()).isEqualTo(difference.smallestRise(0.008 / 2));
    }

    @Test
    void whatOnlyOneSideMeasuredIsNamed() {
        Digest timeouts = each(Map.of(Metrics.TIMEOUTS, 1));
        Digest snaps = each(Map.of(Metrics.SNAPS, 1));
        Assessment found = judge(
                baseline(timeouts, Map.of("old", timeouts, "gone", timeouts)),
                baseline(snaps, Map.of("old", snaps, "new", snaps)));
        assertThat(found.missing()).containsExactlyInAnyOrder("timeouts", "the group gone");
        assertThat(found.unjudged()).containsExactlyInAnyOrder("snaps.per_run", "the group new");
        assertThat(found.passed()).isFalse();
    }

    @Test
    void theBlameGoesToThePartThatGrewMost() {
        Map<Metric.Counter, Integer> before = Map.of(ACK_LOST, 1000, REQUEST_LOST, 10);
        assertThat(blamed(Metrics.TIMEOUTS, before, Map.of(ACK_LOST, 1040, REQUEST_LOST, 30)))
                .isEqualTo("timeouts.ack_lost");
        assertThat(blamed(Metrics.TIMEOUTS, before, Map.of(ACK_LOST, 900, REQUEST_LOST, 10)))
                .isEqualTo("nothing");
        // A part of another metric has to pass the margin as well.
        assertThat(blamed(Metrics.ROLLBACK_DELAY, before, Map.of(ACK_LOST, 1040, REQUEST_LOST, 30)))
                .isEqualTo("timeouts.request_lost");
    }

    @Test
    void theLinkIsBlamedOnlyInTheDirectionThatMatters() {
        Map<Metric.Counter, Integer> before = Map.of(Metrics.UP.lost(), 100, Metrics.DOWN.lost(), 100);
        Map<Metric.Counter, Integer> up = Map.of(Metrics.UP.lost(), 300, Metrics.DOWN.lost(), 200);
        Map<Metric.Counter, Integer> down = Map.of(Metrics.UP.lost(), 200, Metrics.DOWN.lost(), 300);
        assertThat(blamed(Metrics.ERROR, before, up)).isEqualTo("packets.up.lost");
        assertThat(blamed(Metrics.ERROR, before, down)).isEqualTo("packets.down.lost");
        assertThat(blamed(Metrics.SNAPSHOT_AGE, before, up)).isEqualTo("packets.down.lost");
        assertThat(blamed(Metrics.INPUTS_LOST, before, down)).isEqualTo("packets.up.lost");
        Map<Metric.Counter, Integer> more = Map.of(Metrics.UP.packets(), 30_000, Metrics.DOWN.packets(), 20_000);
        assertThat(blamed(Metrics.DOWN.bytes(), Map.of(), more)).isEqualTo("packets.down");
        assertThat(blamed(Metrics.UP.bytes(), Map.of(), more)).isEqualTo("packets.up");
    }

    /** So many samples, dealt out over the runs in turn. */
    private static Baseline sampled(int runs, int samples) {
        return baseline(
                Digest.of(
                        Synthetic.runs(runs, (run, meter) -> {
                            for (int sample = run; sample <= samples; sample += runs) {
                                meter.of(Metrics.INPUT_DELAY).addNanos(Nanos.MILLI);
                            }
                        }),
                        1L),
                Map.of());
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # All of n samples fall on one side with a chance of 2^-n, or 4^-n where it has a quarter of the runs.
            6,   20, 0,   false
            7,   20, 0,   true
            3,   60, 0,   false
            4,   60, 0,   true
            # Chernoff's bound for 5 heads in 25 is 0.8%, and for 6 in 26 it is 1.9%.
            20,  20, 5,   true
            20,  20, 6,   false
            # Twice the runs should have 400 samples, and 40% of that is 160.
            200, 40, 160, true
            200, 40, 161, false
            """)
    void anObservationThatLostItsSamplesBeyondChanceIsMissing(int before, int runs, int after, boolean missing) {
        List<GatedStatistic> guards = List.of(new GatedStatistic(Metrics.INPUT_DELAY, Stat.MEAN, 0.05));
        Assessment found = new GateCheck(sampled(RUNS, before), sampled(runs, after), guards, false, 0.01).assess();
        assertThat(found.missing()).isEqualTo(missing ? List.of("input_delay") : List.of());
        assertThat(found.passed()).isEqualTo(!missing);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFaultThatVanishesIsMissingOnlyWhereTheUsersNetcodeReportsIt(boolean ownNetcode) {
        Assessment found = new GateCheck(
                        baseline(rare(20), Map.of()), baseline(rare(0), Map.of()), GUARDS, ownNetcode, 0.01)
                .assess();
        assertThat(found.missing()).isEqualTo(ownNetcode ? List.of("timeouts") : List.of());
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "0, 6, 1", "0, 7, 0", "1, 6, 0"})
    void aNewFaultThatChanceCouldExplainIsUnclear(int before, int after, int unclear) {
        assertThat(judge(baseline(rare(before), Map.of()), baseline(rare(after), Map.of()))
                        .unclear())
                .hasSize(unclear);
    }

    @ParameterizedTest
    @CsvSource({"true, 1001, true", "true, 1000, false", "false, 1001, false"})
    void aBaselineThatLacksAFaultCannotClearChangedNetcode(boolean ownNetcode, int timeouts, boolean blind) {
        Baseline before = baseline(each(Map.of(Metrics.TIMEOUTS, 1000)), Map.of());
        Baseline after = baseline(each(Map.of(Metrics.TIMEOUTS, timeouts, Metrics.SNAPS, 1)), Map.of());
        assertThat(new GateCheck(before, after, GUARDS, ownNetcode, 0.01)
                        .assess()
                        .passed())
                .isEqualTo(!blind);
    }

    /** Seven events on either side have a chance of 1 in 64, and eight of 1 in 128. */
    @ParameterizedTest
    @CsvSource({"7, 0", "8, 1"})
    void aStatisticThatMayMoveNeitherWayIsTestedOnBothSides(int presses, int regressions) {
        IntFunction<Baseline> pressed = count -> baseline(
                Digest.of(
                        Synthetic.runs(
                                RUNS, (run, meter) -> meter.of(Metrics.COMMANDS).add(run <= count ? 1 : 0)),
                        1L),
                Map.of());
        List<GatedStatistic> guards = List.of(new GatedStatistic(Metrics.COMMANDS, Stat.PER_RUN, 0.05));
        assertThat(new GateCheck(pressed.apply(0), pressed.apply(presses), guards, false, 0.01)
                        .assess()
                        .regressions())
                .hasSize(regressions);
    }
}
