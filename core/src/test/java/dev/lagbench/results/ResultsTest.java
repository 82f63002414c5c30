package dev.lagbench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.measure.Metrics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private static final Catalog CATALOG = new Catalog(List.of(Metrics.COMMANDS, Metrics.RTT));

    private static Results run(int run) {
        Meter meter = new Meter();
        meter.of(Metrics.COMMANDS).add(run);
        meter.of(Metrics.RTT).addNanos(run * 1000L);
        Tally tally = meter.toTally(CATALOG, 60_000);
        return Results.ofRun(
                run, Map.of("a", tally, "b", tally), List.of(new Violation("c", run, 1, 0, "m")), Set.of());
    }

    @Test
    void runsAddUpToTheSameInAnyOrder() {
        List<Results> runs = new ArrayList<>(
                IntStream.rangeClosed(1, 150).mapToObj(ResultsTest::run).toList());
        Results inOrder = runs.stream().reduce(Results::plus).orElseThrow();
        Collections.shuffle(runs, new java.util.Random(1));
        Results shuffled = runs.stream().reduce(Results::plus).orElseThrow();

        assertThat(shuffled.total().each()).isEqualTo(inOrder.total().each()).hasSize(Batches.MOST);
        assertThat(shuffled.violations()).isEqualTo(inOrder.violations()).hasSize(Results.MOST_VIOLATIONS);
        Tally all = shuffled.total().pooled();
        assertThat(all.runs()).isEqualTo(150);
        assertThat(all.playerMinutes()).isEqualTo(300);
        assertThat(all.count("commands")).isEqualTo(150 * 151);
        assertThat(all.distribution("rtt").mean()).isEqualTo(75.5);
    }

    private static Results trouble(int run, int timeouts, int corrections, boolean broken) {
        Meter meter = new Meter();
        meter.of(Metrics.TIMEOUTS).add(timeouts);
        meter.of(Metrics.CORRECTIONS).add(corrections);
        meter.of(Metrics.RTT).add(100 - run);
        Tally tally = meter.toTally(
                new Catalog(List.of(Metrics.TIMEOUTS, Metrics.CORRECTIONS, Metrics.SNAPS, Metrics.RTT)), 1);
        List<Violation> violations = broken ? List.of(new Violation("c", run, 1, 0, "m")) : List.of();
        return Results.ofRun(run, Map.of("a", tally, "b", tally), violations, Set.of());
    }

    @Test
    void theWorstRunIsTheSameInAnyOrder() {
        List<Results> runs = new ArrayList<>(List.of(
                Results.NONE,
                trouble(1, 0, 5, false),
                trouble(2, 3, 4, false),
                trouble(3, 6, 1, false),
                trouble(4, 6, 0, false)));
        for (int seed = 0; seed < 20; seed++) {
            Collections.shuffle(runs, new java.util.Random(seed));
            Results all = runs.stream().reduce(Results::plus).orElseThrow();

            assertThat(all.worst().overall()).isEqualTo(new WorstRun.Peak(2, 14));
            assertThat(all.worst().of("timeouts")).contains(new WorstRun.Peak(3, 12));
            assertThat(all.worst().of("corrections")).contains(new WorstRun.Peak(1, 10));
            assertThat(all.worst().of("rtt")).contains(new WorstRun.Peak(1, 99));
            assertThat(all.worst().of("snaps")).isEmpty();
            assertThat(all.plus(trouble(9, 0, 0, true)).worst().overall().run()).isEqualTo(9);
            assertThat(trouble(9, 0, 0, true).plus(all).worst().overall().run()).isEqualTo(9);
        }
    }

    @Test
    void nothingMeasuredGoesUnreported() {
        Meter meter = new Meter();
        meter.of(Metrics.SNAPS).increment();
        assertThatThrownBy(() -> meter.toTally(CATALOG, 1)).hasMessageContaining("snaps");
    }
}
